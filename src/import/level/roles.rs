//! What a node's name makes of it.

use crate::settings::LevelSettings;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Role {
    pub excluded: bool,
    pub trigger: bool,
    pub off_ground: bool,
}

pub(super) struct Roles<'a> {
    /// Each setting's key and patterns, with whether each pattern has matched.
    lists: [(&'static str, Vec<(&'a str, bool)>); 3],
}

/// `*` stands for any text.
fn matches(pattern: &str, name: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(first).and_then(|name| name.strip_suffix(last));
    between
        .and_then(|text| {
            middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))
        })
        .is_some()
}

impl<'a> Roles<'a> {
    pub fn new(settings: &'a LevelSettings) -> Self {
        let lists = [
            ("exclude", &settings.exclude),
            ("triggers", &settings.triggers),
            ("off_ground", &settings.off_ground),
        ];
        Self {
            lists: lists.map(|(key, patterns)| {
                (key, patterns.iter().map(|pattern| (pattern.as_str(), false)).collect())
            }),
        }
    }

    /// A node has its parent's role as well as its own.
    pub fn of(&mut self, name: &str, parent: Role) -> Role {
        let [excluded, trigger, off_ground] = self.lists.each_mut().map(|(_, patterns)| {
            let matching = patterns.iter_mut().filter(|(pattern, _)| matches(pattern, name));
            matching.map(|(_, used)| *used = true).count() > 0
        });
        Role {
            excluded: excluded || parent.excluded,
            trigger: trigger || parent.trigger,
            off_ground: off_ground || parent.off_ground,
        }
    }

    /// A warning for each pattern that matched nothing.
    pub fn unmatched(&self) -> Vec<String> {
        let unused = self.lists.iter().flat_map(|(key, patterns)| {
            patterns.iter().filter(|(_, used)| !used).map(move |(pattern, _)| (key, pattern))
        });
        unused
            .map(|(key, pattern)| format!("nothing is named `{pattern}`, from `level.{key}`"))
            .collect()
    }
}

#[test]
fn a_star_matches_any_text() {
    assert!(
        matches("Water*", "Water.001") && matches("*col*", "a_col_b") && matches("a*b*c", "abc")
    );
    assert!(!matches("Water", "Water.001") && !matches("a*a", "a") && !matches("*x*y*", "yx"));
}
