using UnityEngine;

namespace Groundbench
{
    /// <summary>Answers the checks' queries with what the character's collider would collide with.</summary>
    public sealed class UnityWorld : IGroundWorld
    {
        // A query that touches more colliders than this may miss the nearest.
        const int MostColliders = 32;
        const QueryTriggerInteraction NoTriggers = QueryTriggerInteraction.Ignore;

        readonly RaycastHit[] hits = new RaycastHit[MostColliders];
        readonly Collider[] overlaps = new Collider[MostColliders];
        readonly Collider body;

        public UnityWorld(Collider body) => this.body = body;

        public int Layers { get; set; } = ~0;

        public GroundHit? Ray(Vector3 origin, Vector3 direction, float length) =>
            Nearest(Physics.RaycastNonAlloc(origin, direction, hits, length, Layers, NoTriggers));

        public GroundHit? SphereCast(Vector3 centre, float radius, Vector3 direction, float length) =>
            Nearest(Physics.SphereCastNonAlloc(centre, radius, direction, hits, length, Layers, NoTriggers));

        public bool Overlaps(Vector3 centre, float radius)
        {
            int count = Physics.OverlapSphereNonAlloc(centre, radius, overlaps, Layers, NoTriggers);
            for (int i = 0; i < count; i++)
            {
                if (IsSolid(overlaps[i])) return true;
            }
            return false;
        }

        GroundHit? Nearest(int count)
        {
            GroundHit? nearest = null;
            float distance = float.PositiveInfinity;
            for (int i = 0; i < count; i++)
            {
                // A collider that the cast starts in is reported at distance 0, with no true point.
                if (hits[i].distance <= 0f || hits[i].distance >= distance || !IsSolid(hits[i].collider)) continue;
                distance = hits[i].distance;
                nearest = new GroundHit { point = hits[i].point, normal = hits[i].normal };
            }
            return nearest;
        }

        // Games make a one-way platform by switching its collisions off, which queries do not heed.
        bool IsSolid(Collider other) =>
            !other.transform.IsChildOf(body.transform)
            && !Physics.GetIgnoreLayerCollision(body.gameObject.layer, other.gameObject.layer)
            && !Physics.GetIgnoreCollision(body, other);
    }
}
