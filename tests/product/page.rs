//! What the page says. `tests/page` drives it in browsers.

use crate::support::{Desk, FLOOR, QUICK, assert_says};

/// The text that a reader sees, folded parts included.
fn text(desk: &Desk) -> String {
    let page = desk.text("reports/index.html");
    let main = page.split_once("<main>").unwrap().1.split_once("</main>").unwrap().0;
    main.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text)).collect()
}

#[test]
fn it_advises_a_check_that_a_game_can_have_and_says_what_qualifies_that() {
    let desk = Desk::new();
    let run = "--episodes 8 --no-studies --no-cost --terrain hills --terrain ledges --terrain props --locomotion plain";
    desk.ok(&format!("{run} --strategy foothold --strategy sphere-probe --strategy dots-style"));
    assert_says(
        &text(&desk),
        &[
            "Use sphere-probe.",
            "code sphere-probe",
            "no code of it for Unity",
            "foothold is our own check",
            "It keeps its lead at each hop height",
            "was not one of them",
        ],
    );
    desk.ok(&format!("{run} --terrain bumpy-downhill --strategy foothold --strategy godot-style"));
    assert_says(
        &text(&desk),
        &["Use foothold.", "Its lead needs our hop height of 0.3 m: at 0.2 m, godot-style has"],
    );
    desk.put("mine.rhai", "fn check(tick) { tick.own_flag }");
    desk.ok(&format!("{run} --strategy own-flag --strategy mine.rhai"));
    assert_says(
        &text(&desk),
        &["Keep your own mine.rhai.", "cannot tell the two apart", "--mine mine.rhai"],
    );
}

#[test]
fn a_comparison_says_where_the_order_reverses() {
    let desk = Desk::new();
    let terrains = "--terrain bumpy-downhill --terrain props --terrain walls --terrain ledges";
    desk.ok(&format!("--episodes 8 --no-studies --no-cost --locomotion plain {terrains} --strategy below-flag --strategy overlap-sphere:reach=0.2,size=1.3"));
    assert_says(
        &text(&desk),
        &[
            "Under plain, ",
            "the order reverses",
            "is clearly better on bumpy-downhill",
            "is clearly better on ",
        ],
    );
}

#[test]
fn a_warning_stands_above_the_answer_with_no_backticks() {
    let desk = Desk::new();
    desk.put("huge.obj", format!("o Wall-col\n{FLOOR}"))
        .ok(&format!("{QUICK} --level huge.obj --strategy coyote --set character.height=6 --set character.ride_height=0.5"));
    let text = text(&desk);
    let (above, _) = text.split_once("Which check should I use?").unwrap();
    assert_says(above, &["These scores may be wrong", "Warning: ", "level.naming"]);
    assert!(!text.contains('`'));
}
