using UnityEngine;

namespace Groundbench
{
    /// <summary>Add this beside an upright CharacterController, and call AfterMove once a frame.</summary>
    [RequireComponent(typeof(CharacterController))]
    public sealed class GroundCheck : MonoBehaviour
    {
        [Tooltip("The layers that can be ground. The character's own colliders never are.")]
        public LayerMask layers = ~0;
        [Tooltip("Take the radius, skin and slope limit from the CharacterController in every frame.")]
        public bool readCapsule = true;
        public GroundSettings settings = new GroundSettings();

        CharacterController body;
        UnityWorld world;
        GroundLogic logic;
        Vector3 lastPosition;
        bool isTeleported = true;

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

        /// <summary>If your script calls Move twice, call this after both, with their flags joined by |.</summary>
        public void AfterMove(CollisionFlags flags, float deltaTime)
        {
            Vector3 scale = transform.lossyScale, position = transform.position;
            float radius = body.radius * Mathf.Max(Mathf.Abs(scale.x), Mathf.Abs(scale.z));
            float halfHeight = Mathf.Max(body.height * Mathf.Abs(scale.y) / 2f, radius);
            if (readCapsule)
            {
                settings.radius = radius;
                settings.skin = body.skinWidth;
                settings.slopeLimit = body.slopeLimit;
            }
            world.Layers = layers;
            logic.AfterMove(new GroundTick
            {
                deltaTime = deltaTime,
                centre = transform.TransformPoint(body.center) + Vector3.up * (settings.radius - halfHeight),
                velocity = isTeleported || deltaTime <= 0f ? Vector3.zero : (position - lastPosition) / deltaTime,
                below = (flags & CollisionFlags.Below) != 0,
                ownFlag = body.isGrounded,
                teleported = isTeleported,
            });
            lastPosition = position;
            isTeleported = false;
        }

        void Awake()
        {
            body = GetComponent<CharacterController>();
            world = new UnityWorld(body);
            logic = new GroundLogic(settings, world);
        }
    }
}
