//! libFuzzer's targets, one for each parser. `fuzz/run` builds and starts them.
#![no_main]

use std::sync::LazyLock;

use showtell::{
    fill::{self, Example, Program, Saved, SavedColumn, Target},
    find::{
        self, Engine, Pack,
        training::{PartialPack, split},
    },
    table::{Options, Table, Writer},
};

const CELLS: [&str; 4] = ["Ada de Zoë 👩‍🔬", "on 3/4/2021 at 9:05:07.5 PM", "($1,234.50) -7", ""];

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("TARGET").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match TARGET.as_str() {
        "text" => program_text(&text),
        "saved" => {
            Saved::from_json(&text).iter().flat_map(|saved| &saved.columns).for_each(use_column)
        }
        "dates" => cell(
            &text,
            r#"[A].date("d MMM yyyy" or "M/d/yy h:m:s.S AM" or "yyyy-MM-dd H:m").write("EEEE do ww Q [h]")"#,
        ),
        "numbers" => cell(
            &text,
            r##"[A].number(first).times(100).round(5).range(+9, "-").write("#,##0.00")"##,
        ),
        "examples" => example(&text),
        "tables" => table(bytes),
        "packs" => pack(&resealed(bytes)),
        "parts" => parts(&resealed(bytes)),
        #[cfg(feature = "network")]
        "weights" => pollster::block_on(weights(&resealed(bytes))),
        other => panic!("TARGET is {other:?}, which is no target"),
    }
});

/// With the right checksum, as otherwise no change would get past it.
fn resealed(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    if let Some((head, body)) = bytes.split_at_mut_checked(16) {
        head[12..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    }
    bytes
}

fn use_column(column: &SavedColumn) {
    for cell in CELLS {
        column.apply(&vec![cell; column.inputs.len()]);
    }
    column.program.describe(&column.inputs);
    for target in [Target::Python, Target::Sql, Target::Formula] {
        drop(column.export(target, &column.inputs));
    }
}

/// What is read must keep its meaning in both of its written forms.
fn program_text(text: &str) {
    let names = ["A".to_owned(), "B".to_owned()];
    let Ok(program) = Program::parse(text, &names) else { return };
    let again = Program::parse(&program.describe(&names), &names).unwrap();
    for cell in CELLS {
        assert_eq!(program.run(&[cell, "b"]), again.run(&[cell, "b"]));
    }
    let saved = Saved::new(vec![SavedColumn::new(&program, &names, [].iter())]);
    Saved::from_json(&saved.to_json()).unwrap().columns.iter().for_each(use_column);
}

fn cell(text: &str, program: &str) {
    Program::parse(program, &["A".into()]).unwrap().run(&[text]);
}

/// An example's input, its output, and a row to fill, between tabs. It is apart from `cell`
/// because a search is slow, and would take nearly all of the parsers' time.
fn example(text: &str) {
    if let [input, output, row] = text.split('\t').collect::<Vec<_>>()[..] {
        let request =
            fill::Request::new(vec![Example::new([input], output)], vec![vec![row.into()]]);
        if let Ok(fill::Reply { saved: Some(column), outputs, .. }) = fill::fill(&request) {
            let typed = Program::parse(&column.text, &column.inputs).unwrap();
            assert_eq!(typed.run(&[row]), outputs[0]);
            Saved::from_json(&Saved::new(vec![column]).to_json()).unwrap();
        }
    }
}

fn table(bytes: &[u8]) {
    let mut options = Options::default();
    options.as_shown = true;
    let Ok(Table { mut layout, rows }) = Table::read(bytes, &options) else { return };
    let new = layout.add_column("new");
    let Ok(mut writer) = Writer::in_place(Vec::new(), &layout, layout.format()) else { return };
    for mut row in rows {
        let first = row.stored(0).to_owned();
        [0, new].into_iter().for_each(|column| row.set(column, &first));
        drop(writer.write(&row));
    }
    drop(writer.finish());
}

fn request(engine: Engine) -> find::Request {
    let mut request = find::Request::new("move the file to a disk, or split a strin");
    (request.engine, request.explain, request.k) = (engine, true, 3);
    request
}

fn pack(bytes: &[u8]) {
    let Ok(pack) = Pack::from_bytes(bytes) else { return };
    for engine in [Engine::Auto, Engine::Lexical, Engine::Exact, Engine::Keyword] {
        pack.find(&request(engine)).unwrap();
    }
}

/// The pack `pack-2` in parts, with these bytes in place of its head or of one part.
fn parts(bytes: &[u8]) {
    static WHOLE: LazyLock<(Vec<u8>, Vec<Vec<u8>>)> =
        LazyLock::new(|| split(include_bytes!("../../tests/fixtures/pack-2.bin")).unwrap());
    let mut pack = PartialPack::new(bytes).or_else(|_| PartialPack::new(&WHOLE.0)).unwrap();
    drop(pack.add(bytes));
    WHOLE.1.iter().for_each(|part| drop(pack.add(part)));
    drop(pack.find(&request(Engine::Auto)));
}

/// Fill's weights, or a network of the pack `moves-1`: the first bytes say which.
#[cfg(feature = "network")]
async fn weights(bytes: &[u8]) {
    use showtell::Backend::Cpu;

    if let Ok(network) = fill::Network::load(bytes, Cpu).await {
        let mut request = fill::Request::new(vec![Example::new(["a b"], "b")], Vec::new());
        (request.engine, request.beam, request.explain) = (fill::Engine::DpBeam, 1, true);
        drop(network.fill(&request).await);
    }
    let pack = include_bytes!("../../tests/fixtures/moves-1/pack.bin");
    let mut finder = find::Finder::new(Pack::from_bytes(pack).unwrap());
    if finder.load_decoder(bytes, Cpu).await.or(finder.load_encoder(bytes, Cpu).await).is_ok() {
        drop(finder.find(&request(Engine::Auto)).await);
    }
}
