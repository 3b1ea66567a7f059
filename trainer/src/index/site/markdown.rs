//! A page of Markdown as the HTML that a site's generator would make of it.

use std::collections::HashMap;

use itertools::Itertools;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

/// As GitHub, mdBook and Docusaurus make it. A repeat gets a number.
fn anchor(heading: &str, used: &mut HashMap<String, usize>) -> String {
    let kept =
        heading.trim().chars().filter(|&c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
    let slug = String::from_iter(kept).to_lowercase().replace(' ', "-");
    let count = used.entry(slug.clone()).and_modify(|count| *count += 1).or_default();
    if *count == 0 { slug } else { format!("{slug}-{count}") }
}

fn text_until<'e>(events: &'e [Event], is_end: impl Fn(&Event) -> bool) -> String {
    let text = |event: &'e Event| match event {
        Event::Text(text) | Event::Code(text) => Some(&**text),
        _ => None,
    };
    events.iter().take_while(|event| !is_end(event)).filter_map(text).collect()
}

/// The `title` of a page's front matter.
fn title(events: &[Event]) -> Option<String> {
    matches!(events.first()?, Event::Start(Tag::MetadataBlock(_))).then_some(())?;
    let matter = text_until(events, |event| matches!(event, Event::End(_)));
    Some(crate::index::yaml::parse(&matter).ok()?["title"].as_str()?.into())
}

pub fn to_html(text: &str) -> String {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    // The fences of admonitions, and MDX's imports, are not text.
    let is_apparatus = |line: &&str| {
        line.starts_with(":::")
            || line.starts_with("import ") && line.contains(['\'', '"']) && line.contains(" from ")
    };
    let text = text.lines().filter(|line| !is_apparatus(line)).join("\n");
    let (mut events, mut used) = (Parser::new_ext(&text, options).collect_vec(), HashMap::new());
    for at in 0..events.len() {
        let (event, rest) = events[at..].split_first_mut().expect("it is within the events");
        if let Event::Start(Tag::Heading { id: id @ None, .. }) = event {
            let heading = text_until(rest, |event| matches!(event, Event::End(TagEnd::Heading(_))));
            *id = Some(anchor(&heading, &mut used).into());
        }
    }
    let heading = |title: String| {
        [Event::Html("<h1>".into()), Event::Text(title.into()), Event::Html("</h1>".into())]
    };
    let mut page = String::new();
    html::push_html(&mut page, title(&events).map(heading).into_iter().flatten().chain(events));
    page
}
