using UnityEngine;

namespace Groundbench
{
    /// <summary>The checks that remember nothing. `centre` is that of the capsule's lower sphere.</summary>
    public static class SimpleChecks
    {
        /// <summary>A short sphere cast down, and a ray that confirms the slope.</summary>
        public static bool SphereProbe(GroundSettings settings, IGroundWorld world, Vector3 centre)
        {
            float shrink = Mathf.Min(settings.shrink, settings.radius);
            GroundHit? hit = world.SphereCast(centre, settings.radius - shrink, Vector3.down, settings.distance + shrink);
            if (!hit.HasValue) return false;
            GroundHit? face = world.Ray(hit.Value.point + Vector3.up * (settings.confirm / 2f), Vector3.down, settings.confirm);
            return !face.HasValue || face.Value.normal.y >= Mathf.Cos(settings.slopeLimit * Mathf.Deg2Rad) - 1e-6f;
        }

        /// <summary>A sphere at the feet touches something, whatever its slope.</summary>
        public static bool OverlapSphere(GroundSettings settings, IGroundWorld world, Vector3 centre)
        {
            float radius = settings.radius * settings.size;
            return world.Overlaps(centre + Vector3.up * (radius - settings.radius - settings.skin - settings.reach), radius);
        }
    }
}
