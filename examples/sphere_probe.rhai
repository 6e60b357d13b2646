// The built-in `sphere-probe` as a script: a short sphere cast, and a ray that confirms the slope.
//
//     groundbench --strategy examples/sphere_probe.rhai --strategy sphere-probe --out mine

// A label can set these, and `tune` searches them: a name, a default, the least and the most.
let distance = param("distance", 0.15, 0.0, 2.0);
let shrink = min(param("shrink", 0.05, 0.0, 0.5), character.radius);
let confirm = param("confirm", 0.1, 0.0, 1.0);

// A body on a spring rests higher than its skin, so the cast goes further by that much.
let reach = distance + shrink + character.rest_height - character.skin;
let least_y = cos(character.slope_limit.to_radians()) - 0.000001;

fn check(tick) {
    let centre = tick.feet + UP * character.radius;
    let hit = sphere_cast(centre, character.radius - shrink, DOWN, reach, GROUND);
    if !hit.found {
        return false;
    }
    // On an edge the sphere's normal is no face's, so a ray looks at the face itself.
    let face = ray(hit.point + UP * (confirm / 2.0), DOWN, confirm, GROUND);
    return !face.found || face.normal.y >= least_y;
}
