//! `trainer index --widget`, with a stand-in for the npm package. The browser's tests run the real one.

mod desk;

use std::io::Read;

use desk::Desk;
use serde_json::{Value, json};

const FILES: &str = "showtell.js worker.js find.js find.wasm.gz fill.js fill.wasm.gz \
    cpu.js cpu.wasm.gz webgpu.js webgpu.wasm.gz fill.weights induction.weights";

fn project(version: &str) -> Desk {
    let desk = Desk::new();
    desk.write("api.jsonl", r#"{"api": "os", "id": "mkdir", "signature": "mkdir(path)"}"#);
    desk.write("npm/package.json", json!({"name": "showtell", "version": version}).to_string());
    FILES.split(' ').for_each(|name| desk.write(&format!("npm/dist/{name}"), name));
    desk
}

#[test]
fn the_folder_holds_everything_and_only_the_tag_is_printed() {
    let desk = project(env!("CARGO_PKG_VERSION"));
    let command = "index api.jsonl -o site/search --widget --widget-from npm";
    desk.run(&format!("{command} --widget-networks"), true);
    assert!(desk.read("site/search/cpu.wasm.gz").is_some());

    let tag = String::from_utf8(desk.command(command).output().unwrap().stdout).unwrap();
    assert_eq!(
        tag,
        "<script src=\"search/showtell.js\" defer></script>\n<showtell-find pack=\"search/\"></showtell-find>\n"
    );
    assert_eq!(desk.read("site/search/worker.js").unwrap(), b"worker.js");
    assert!(desk.read("site/search/cpu.wasm.gz").is_none());

    let list: Value = serde_json::from_slice(&desk.read("site/search/pack.json").unwrap()).unwrap();
    let gzipped =
        desk.read(&format!("site/search/{}", list["pack"]["path"].as_str().unwrap())).unwrap();
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(&gzipped[..]).read_to_end(&mut plain).unwrap();
    assert_eq!(
        (json!(gzipped.len()), Some(plain)),
        (list["pack"]["bytes"].clone(), desk.read("site/search/pack.bin"))
    );

    let log = desk.run(&format!("{command} --widget-url /a\"<b>/"), true);
    assert!(log.contains("pack=\"/a%22%3Cb%3E/\""), "{log}");
}

#[test]
fn a_wrong_package_is_named_and_nothing_is_written() {
    let desk = project("0.0.0");
    for (flags, message) in [
        ("-o out --widget-from npm", "npm install ./showtell-"),
        ("-o out --widget-from nowhere", "is not the npm package"),
        ("-o out.jsonl", "need a folder"),
    ] {
        let log = desk.run(&format!("index api.jsonl --widget {flags}"), false);
        assert!(log.contains(message), "{log}");
    }
    assert!(desk.read("out/pack.bin").is_none());
}

#[test]
fn a_folder_of_the_site_keeps_its_own_files() {
    let desk = project(env!("CARGO_PKG_VERSION"));
    desk.write("site/cpu.js", "mine");
    let log = desk.run("index api.jsonl -o site --widget --widget-from npm", false);
    assert!(log.contains("cpu.js of its own"), "{log}");
    assert_eq!(desk.read("site/cpu.js").unwrap(), b"mine");
}
