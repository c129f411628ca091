use crate::answer::Show;
use crate::page::{DOUBT, FAINT, GOOD, PLAIN, Page};
use crate::skills::{Installation, SkillChange};

impl Show for Installation {
    fn show(&self, page: &mut Page) {
        for skill in &self.skills {
            let (style, word) = match skill.outcome {
                SkillChange::Installed => (GOOD, "installed"),
                SkillChange::Updated => (GOOD, "updated"),
                SkillChange::Unchanged => (FAINT, "unchanged"),
                SkillChange::Kept => (DOUBT, "kept"),
            };
            page.put(style, format_args!("{word:<10}")).line(PLAIN, skill.path.display());
        }
        if self.skills.iter().any(|skill| skill.outcome == SkillChange::Kept) {
            super::notes(page, ["A copy that was edited is kept. Add --force to replace it."]);
        }
    }
}
