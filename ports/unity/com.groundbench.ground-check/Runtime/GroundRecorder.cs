using System.IO;
using UnityEngine;
using static System.FormattableString;

namespace Groundbench
{
    /// <summary>
    /// Writes trace.csv and level.obj to Application.persistentDataPath, for `groundbench replay`.
    /// Add it beside a CharacterController whose scale is 1.
    /// </summary>
    [RequireComponent(typeof(CharacterController))]
    public sealed class GroundRecorder : MonoBehaviour
    {
        CharacterController body;
        double lastTime = double.NegativeInfinity;
        StreamWriter Trace { get; set; }

        /// <summary>Call it once a frame, after the last Move, with the moves added and their flags joined by |.</summary>
        public void Record(Vector3 move, CollisionFlags flags, bool jumped, bool myCheck)
        {
            if (Time.deltaTime <= 0f) return;
            if (Time.timeAsDouble <= lastTime)
            {
                Debug.LogWarning("GroundRecorder: call Record once a frame, after the last Move. This call is left out.", this);
                return;
            }
            lastTime = Time.timeAsDouble;
            Vector3 feet = transform.TransformPoint(body.center) + Vector3.down * Mathf.Max(body.height / 2f, body.radius);
            bool below = (flags & CollisionFlags.Below) != 0;
            Trace.WriteLine(Invariant($"{lastTime:R},{feet.x:R},{feet.y:R},{feet.z:R},{move.x:R},{move.y:R},{move.z:R},{jumped},{below},{myCheck}"));
        }

        static StreamWriter Open(string name) => new StreamWriter(Path.Combine(Application.persistentDataPath, name));

        void Awake()
        {
            body = GetComponent<CharacterController>();
            Trace = Open("trace.csv");
            Trace.WriteLine("time,x,y,z,move_x,move_y,move_z,jump,below,mine");
        }

        void Start()
        {
#if UNITY_6000_6_OR_NEWER
            Collider[] colliders = FindObjectsByType<Collider>();
#else
            Collider[] colliders = FindObjectsByType<Collider>(FindObjectsSortMode.None);
#endif
            using (StreamWriter file = Open("level.obj"))
            {
                LevelWriter level = new LevelWriter(file);
                foreach (Collider each in colliders)
                {
                    if (each.enabled && !each.transform.IsChildOf(transform)) level.Write(each);
                }
            }
        }

        void OnDestroy() => Trace.Dispose();
    }
}
