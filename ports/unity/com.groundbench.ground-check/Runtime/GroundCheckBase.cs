using System;
using UnityEngine;

namespace Groundbench
{
    /// <summary>What the components for each kind of body share.</summary>
    public abstract class GroundCheckBase : MonoBehaviour
    {
        // A contact whose normal has no more upward part than this is a wall's.
        const float Upright = 0.05f;

        [Tooltip("The layers that can be ground. The character's own colliders never are.")]
        public LayerMask layers = ~0;
        [Tooltip("Take the shape, size and skin from the collider in every frame, and a CharacterController's slope limit.")]
        public bool readBody = true;
        public GroundSettings settings = new GroundSettings();

        GroundLogic logic;
        Vector3 lastPosition;
        bool isTeleported = true;

        /// <summary>A check of your own, which then answers in place of the engine's flag under OwnFlag.</summary>
        public Func<bool> OwnCheck { get; set; }

        /// <summary>It is on its feet, so it may jump.</summary>
        public bool IsGrounded => logic.Footing != Footing.Airborne;

        /// <summary>It rests on something, so the fall may be stopped. In a hop it is only grounded.</summary>
        public bool IsFirm => logic.Footing == Footing.Firm;

        public void PressJump() => logic.PressJump();

        /// <summary>Whether to jump now. Call it before the move.</summary>
        public bool TakeJump() => logic.TakeJump();

        /// <summary>Call it for a jump that did not come from TakeJump.</summary>
        public void NoteJump() => logic.NoteJump();

        /// <summary>Call it when you put the character somewhere else.</summary>
        public void NoteTeleport() => isTeleported = true;

        protected void Begin(IGroundWorld world) => logic = new GroundLogic(settings, world);

        protected void Read(BodyShape shape, float radius, float height, float skin)
        {
            if (!readBody) return;
            settings.shape = shape;
            settings.radius = radius;
            settings.height = height;
            settings.skin = skin;
        }

        /// <summary>The speed is taken from `position`, which crouching does not move.</summary>
        protected void Advance(Vector3 position, Vector3 feet, bool below, bool ownFlag, float deltaTime)
        {
            logic.AfterMove(new GroundTick
            {
                deltaTime = deltaTime,
                centre = feet + Vector3.up * settings.radius,
                velocity = isTeleported || deltaTime <= 0f ? Vector3.zero : (position - lastPosition) / deltaTime,
                below = below,
                ownFlag = OwnCheck != null ? OwnCheck() : ownFlag,
                teleported = isTeleported,
            });
            lastPosition = position;
            isTeleported = false;
        }

        /// <summary>For a body that physics moves, given the greatest upward part of its contacts' normals.</summary>
        protected void Advance(Vector3 position, Vector3 feet, float mostUpward, float deltaTime) =>
            Advance(position, feet, mostUpward > Upright, mostUpward >= Mathf.Cos(settings.slopeLimit * Mathf.Deg2Rad), deltaTime);
    }
}
