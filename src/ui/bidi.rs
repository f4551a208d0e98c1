//! The Unicode bidirectional algorithm (UAX #9) for egui, which shapes a right-to-left word
//! correctly but lays out consecutive runs from left to right.

use unicode_bidi::{
    BidiClass, BidiInfo, bidi_class,
    format_chars::{FSI, LRI, PDI, RLI},
};

const ISOLATE_CONTROLS: [char; 4] = [LRI, RLI, FSI, PDI];

/// Text of one direction, in logical order.
pub(super) struct TextRun {
    pub text: String,
    pub is_rtl: bool,
}

/// Wraps a level's `text`, so that its direction does not reorder the text around it.
pub(super) fn isolate_direction(text: &str) -> String {
    format!("{FSI}{}{PDI}", text.replace(ISOLATE_CONTROLS, ""))
}

/// Splits `text` into runs in visual order, from left to right.
pub(super) fn split_visual_runs(text: &str) -> Vec<TextRun> {
    let bidi_info = BidiInfo::new(text, None);
    let mut runs = Vec::new();
    for paragraph in &bidi_info.paragraphs {
        let line_end =
            paragraph.range.start + text[paragraph.range.clone()].trim_end_matches('\n').len();
        if line_end > paragraph.range.start {
            let (levels, ranges) =
                bidi_info.visual_runs(paragraph, paragraph.range.start..line_end);
            for range in ranges {
                let run_text = text[range.clone()].replace(ISOLATE_CONTROLS, "");
                match levels[range.start].is_rtl() {
                    true => runs.extend(split_rtl_words(&run_text).into_iter().rev()),
                    false => runs.push(TextRun { text: run_text, is_rtl: false }),
                }
            }
        }
        runs.push(TextRun { text: text[line_end..paragraph.range.end].into(), is_rtl: false });
    }
    runs.retain(|run| !run.text.is_empty());
    runs
}

/// Spaces and punctuation come from another font than the letters, so egui shapes them separately.
fn split_rtl_words(text: &str) -> Vec<TextRun> {
    let is_word_part = |character: &char| {
        matches!(
            bidi_class(*character),
            BidiClass::R | BidiClass::AL | BidiClass::NSM | BidiClass::BN
        )
    };
    let characters: Vec<char> = text.chars().collect();
    let mirror = |&character| unicode_bidi_mirroring::get_mirrored(character).unwrap_or(character);
    characters
        .chunk_by(|left, right| is_word_part(left) && is_word_part(right))
        .map(|word| TextRun { text: word.iter().map(mirror).collect(), is_rtl: true })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn get_run_texts(text: &str) -> Vec<String> {
        split_visual_runs(text).into_iter().map(|run| run.text).collect()
    }

    #[test]
    fn an_isolated_label_does_not_reorder_the_distance() {
        let text = format!("{} · 15 m", isolate_direction("أثر قديم"));
        assert_eq!(get_run_texts(&text), ["قديم", " ", "أثر", " · 15 m"]);
        let text = format!("{} · 15 m", isolate_direction("\u{2069}שריד"));
        assert_eq!(get_run_texts(&text), ["שריד", " · 15 m"]);
    }

    #[test]
    fn a_right_to_left_paragraph_keeps_its_digits_and_mirrors_its_brackets() {
        assert_eq!(get_run_texts("שריד (12)\nok"), ["(", "12", ")", " ", "שריד", "\n", "ok"]);
    }
}
