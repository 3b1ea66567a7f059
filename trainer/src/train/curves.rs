//! The loss curves, as SVG.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The losses of writing and of picking, on fresh batches and on the validation tasks.
#[derive(Clone, Serialize, Deserialize)]
pub struct Point {
    pub programs: usize,
    pub training: [f32; 2],
    pub validation: Option<[f32; 2]>,
}

const WIDTH: f32 = 360.0;
const HEIGHT: f32 = 240.0;
const SERIES: [(&str, &str); 2] = [("training", "#0072b2"), ("validation", "#d55e00")];

/// One loss against the programs seen. Its scale is logarithmic, as most of the fall comes first.
fn panel(points: &[Point], loss: usize, title: &str) -> Option<String> {
    let series = |value: fn(&Point) -> Option<[f32; 2]>| {
        let all =
            points.iter().filter_map(|point| Some((point.programs as f32, value(point)?[loss])));
        all.filter(|(_, loss)| *loss > 0.0).collect_vec()
    };
    let series = [series(|point| Some(point.training)), series(|point| point.validation)];
    let (least, most) = series.iter().flatten().map(|(_, loss)| *loss).minmax().into_option()?;
    let (least, most, last) = (least / 1.05, most * 1.05, points.last()?.programs as f32);
    let y = |loss: f32| HEIGHT * (most / loss).ln() / (most / least).ln();

    let mut svg = format!(
        r#"<g transform="translate({} 40)"><text y="-16" font-weight="bold">{title}</text>"#,
        60 + 450 * loss
    );
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let (value, height, x) = (most * (least / most).powf(share), HEIGHT * share, WIDTH * share);
        svg += &format!(r##"<path d="M0 {height}h{WIDTH}M{x} 0v{HEIGHT}" stroke="#ddd"/>"##);
        svg += &format!(r#"<text x="-6" y="{}" text-anchor="end">{value:.2}</text>"#, height + 4.0);
        svg += &format!(
            r#"<text x="{x}" y="{}" text-anchor="middle">{:.0}</text>"#,
            HEIGHT + 18.0,
            last * share
        );
    }
    for (at, (points, (name, colour))) in series.iter().zip(SERIES).enumerate() {
        let places =
            points.iter().map(|&(programs, loss)| (WIDTH * programs / last, y(loss))).collect_vec();
        let line = places.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
        svg += &format!(
            r#"<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="1.5"/>"#
        );
        svg.extend(
            places.last().map(|(x, y)| {
                format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#)
            }),
        );
        svg += &format!(
            r#"<text x="{}" y="{}" text-anchor="end" fill="{colour}">{name}</text>"#,
            WIDTH - 6.0,
            18 + 16 * at
        );
    }
    Some(
        svg + &format!(
            r#"<text x="{}" y="{}" text-anchor="middle">programs seen</text></g>"#,
            WIDTH / 2.0,
            HEIGHT + 38.0
        ),
    )
}

pub fn svg(points: &[Point]) -> String {
    let titles = ["Writing: nats a token", "Picking the meant program: nats"];
    let panels = titles
        .iter()
        .enumerate()
        .filter_map(|(loss, title)| panel(points, loss, title))
        .collect_vec();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} 330" font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="white"/>{}</svg>"#,
        20 + 450 * panels.len(),
        panels.concat()
    )
}
