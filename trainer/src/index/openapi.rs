//! OpenAPI 3 and Swagger 2: an entry for each operation.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    rc::Rc,
};

use anyhow::{Context, bail, ensure};
use itertools::Itertools;
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::{harvest::Harvest, input, prose::Doc};

const METHODS: [&str; 9] =
    ["get", "post", "put", "patch", "delete", "head", "options", "trace", "query"];
const MAX_HOPS: usize = 20;

/// The description's files, by path.
struct Files(HashMap<PathBuf, Rc<Value>>);

impl Files {
    /// What a value in `file` refers to, or else itself, with the file that holds it. Keys beside a
    /// reference are kept, and win.
    fn follow(&mut self, file: &Path, value: &Value) -> anyhow::Result<(PathBuf, Value)> {
        let (mut file, mut value) = (file.to_owned(), value.clone());
        for _ in 0..MAX_HOPS {
            let Some(target) = value["$ref"].as_str() else { return Ok((file, value)) };
            let target = percent_decode_str(target).decode_utf8_lossy();
            let (name, pointer) = target.split_once('#').unwrap_or((&target, ""));
            ensure!(!name.contains("://"), "{target} is not fetched");
            if !name.is_empty() {
                file.set_file_name(name);
            }
            if !self.0.contains_key(&file) {
                ensure!(file.is_file(), "{} is missing", file.display());
                self.0.insert(file.clone(), input::parse(&file)?.into());
            }
            let referred =
                self.0[&file].pointer(pointer).with_context(|| format!("{target} is missing"))?;
            let beside = std::mem::replace(&mut value, referred.clone());
            if let (Value::Object(own), Value::Object(beside)) = (&mut value, beside) {
                own.extend(beside.into_iter().filter(|(key, _)| key != "$ref"));
            }
        }
        bail!("its references form a loop")
    }
}

fn text<'v>(value: &'v Value, key: &str) -> Option<&'v str> {
    value[key].as_str().map(str::trim).filter(|text| !text.is_empty())
}

/// Those of the operation and of its path. One whose reference leads nowhere only adds no text.
fn parameters(owners: [(&Path, &Value); 2], files: &mut Files) -> Vec<Value> {
    let mut all = Vec::new();
    for (file, owner) in owners {
        for parameter in owner["parameters"].as_array().into_iter().flatten() {
            all.extend(files.follow(file, parameter).ok().map(|(_, parameter)| parameter));
        }
    }
    all
}

fn doc(operation: &Value, item: &Value, parameters: &[Value]) -> Doc {
    let own = |key| text(operation, key).or(text(item, key)).unwrap_or_default();
    let mut doc = Doc::markdown(own("description"));
    if let summary @ [_, ..] = &own("summary").split_whitespace().collect_vec()[..] {
        let first = std::mem::replace(&mut doc.summary, summary.join(" "));
        doc.phrases = Vec::from_iter((!first.is_empty()).then_some(first));
        doc.body.splice(..0, doc.phrases.clone());
    }
    for parameter in parameters {
        let description = Doc::markdown(text(parameter, "description").unwrap_or_default()).summary;
        doc.body.extend(text(parameter, "name").map(|name| format!("{name}: {description}")));
    }
    doc.deprecation = (operation["deprecated"] == true).then(|| own("description").into());
    doc
}

pub fn read(path: &Path, root: Value, harvest: &mut Harvest) -> anyhow::Result<()> {
    let version = root.get("openapi").unwrap_or(&root["swagger"]).to_string().replace('"', "");
    ensure!(
        !version.starts_with('1'),
        "this is Swagger {version}, and only version 2 and OpenAPI are read: convert it first"
    );
    let (root, mut ids) = (Rc::new(root), HashSet::new());
    let mut files = Files(HashMap::from([(path.into(), root.clone())]));
    let title = text(&root["info"], "title").unwrap_or("openapi").to_lowercase();
    let api =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 1).take(3).join("-");
    for name in root["webhooks"].as_object().into_iter().flat_map(|hooks| hooks.keys()) {
        harvest.skip("webhooks, which are not called but call", name);
    }
    let (path, paths) = files.follow(path, &root["paths"])?;
    for (route, item) in
        paths.as_object().into_iter().flatten().filter(|(route, _)| route.starts_with('/'))
    {
        let Some((file, item)) = harvest.survive(files.follow(&path, item).context(route.clone()))
        else {
            continue;
        };
        for method in METHODS.into_iter().filter(|method| item[method].is_object()) {
            let signature = format!("{} {route}", method.to_uppercase());
            let operation = files.follow(&file, &item[method]).context(signature.clone());
            let Some((own_file, operation)) = harvest.survive(operation) else { continue };
            let id = text(&operation, "operationId").filter(|&id| ids.insert(id.to_owned()));
            let parameters = parameters([(&own_file, &operation), (&file, &item)], &mut files);
            let mut doc = doc(&operation, &item, &parameters);
            doc.phrases.extend(id.map(String::from));
            let found = harvest.add(
                if api.is_empty() { "openapi" } else { &api },
                id.unwrap_or(&signature).into(),
                signature.clone(),
                doc,
            );
            found.entry.url = text(&operation["externalDocs"], "url").map(String::from);
        }
    }
    Ok(())
}
