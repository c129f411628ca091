//! The detection benchmark's bar chart.

const COLOURS: [&str; 3] = ["#2454d6", "#e08a1e", "#8793a5"];
const BASE: usize = 270;
const HEIGHT: usize = 170;

/// An SVG with a group of bars for each length, and a bar in it for each method.
pub(crate) fn bars(
    caught: &[[usize; 3]],
    trials: usize,
    lengths: &[&str],
    methods: [&str; 3],
) -> String {
    let bar = |x: usize, y: usize, width: usize, height: usize, colour: &str| {
        format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>"#)
    };
    let text = |x: usize, y: usize, anchor: &str, words: &str| {
        format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
    };
    let mut shapes = Vec::new();
    for ((x, method), colour) in [24, 104, 340].into_iter().zip(methods).zip(COLOURS) {
        shapes.extend([bar(x, 46, 12, 12, colour), text(x + 18, 57, "start", method)]);
    }
    for (group, (counts, length)) in caught.iter().zip(lengths).enumerate() {
        let left = 40 + group * 168;
        for (place, (count, colour)) in counts.iter().zip(COLOURS).enumerate() {
            let (x, height) = (left + place * 46, count * HEIGHT / trials);
            shapes.push(bar(x, BASE - height, 42, height, colour));
            shapes.push(text(
                x + 21,
                BASE - height - 6,
                "middle",
                &format!("{}%", count * 100 / trials),
            ));
        }
        shapes.push(text(left + 67, BASE + 22, "middle", length));
    }
    include_str!("plot.svg").replace("{shapes}", &shapes.join("\n"))
}
