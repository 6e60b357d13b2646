using UnityEngine;

namespace Groundbench
{
    public struct GroundHit
    {
        public Vector3 point;
        public Vector3 normal;
    }

    /// <summary>The queries that the checks make. Directions are of unit length.</summary>
    public interface IGroundWorld
    {
        GroundHit? Ray(Vector3 origin, Vector3 direction, float length);

        /// <summary>It ignores a collider that it starts in.</summary>
        GroundHit? SphereCast(Vector3 centre, float radius, Vector3 direction, float length);

        bool Overlaps(Vector3 centre, float radius);
    }
}
