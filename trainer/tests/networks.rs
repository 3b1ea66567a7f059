//! The decoder and the encoder that `trainer index` adds to a pack.
#![cfg(feature = "train")]

mod desk;

use std::process::Command;

use itertools::Itertools;
use pollster::block_on;
use safetensors::{Dtype, tensor::TensorView};
use serde_json::json;
use showtell::{
    Backend::Cpu,
    FormatError,
    find::{Engine, Error, Finder, Pack, Reply, Request, training::Encoder},
    training::open,
};

use self::desk::Desk;

const PLACES: [&str; 6] = ["disk", "tape", "cloud", "memory", "screen", "printer"];

/// Only the order of its words says which way a text goes. One signature has no text.
fn moves() -> Desk {
    let entry = |places: Vec<&&str>| {
        let (from, to) = (places[0], places[1]);
        let phrases = [
            format!("move {from} to {to}"),
            format!("fill {to} from {from}"),
            format!("send the {from} to the {to}"),
        ];
        let id = format!("{from}>{to}");
        let phrases = if id == "tape>cloud" { &[][..] } else { &phrases };
        json!({"api": "moves", "id": id, "signature": format!("move.{from}.{to}()"), "phrases": phrases})
    };
    let desk = Desk::new();
    desk.write("moves.jsonl", PLACES.iter().permutations(2).map(entry).join("\n"));
    desk
}

fn pack(desk: &Desk) -> Pack {
    Pack::from_bytes(&desk.read("pack/pack.bin").unwrap()).unwrap()
}

fn ask(finder: &Finder, query: &str, engine: Engine, k: usize) -> Reply {
    let mut request = Request::new(query);
    (request.engine, request.k, request.explain) = (engine, k, true);
    block_on(finder.find(&request)).unwrap()
}

#[test]
fn the_decoder_learns_word_order_and_finds_a_signature_that_had_no_text() {
    let desk = moves();
    desk.run("index moves.jsonl -o pack --neural --epochs 40 --device cpu", true);
    let (mut finder, decoder) = (Finder::new(pack(&desk)), desk.read("pack/decoder.bin").unwrap());
    block_on(finder.load_decoder(&decoder, Cpu)).unwrap();
    for engine in [Engine::Neural, Engine::Auto] {
        for (query, id) in [
            ("move disk to tape", "disk>tape"),
            ("fill disk from tape", "tape>disk"),
            ("move tape to cloud", "tape>cloud"),
        ] {
            assert_eq!(ask(&finder, query, engine, 3).results[0].id, id, "{engine}: {query}");
        }
        assert!(ask(&finder, "xyzzy", engine, 3).results.is_empty());
    }

    // Every path is found once, and before length normalisation their probabilities make one.
    let Reply { results, trace, .. } = ask(&finder, "fill the screen", Engine::Neural, 100);
    assert_eq!(results.iter().map(|hit| &hit.id).unique().count(), 30);
    assert!((results.iter().map(|hit| (-4.0 * hit.cost).exp()).sum::<f32>() - 1.0).abs() < 1e-3);
    for path in trace.unwrap().paths {
        let attention = path.attention.unwrap();
        assert_eq!(attention.len(), path.edges.len());
        assert!(
            attention
                .iter()
                .all(|row| row.len() == 3 && (row.iter().sum::<f32>() - 1.0).abs() < 1e-3)
        );
    }
    let mut request = Request::new("move disk");
    request.engine = Engine::Neural;
    assert_eq!(block_on(finder.find_while(&request, async || false)), Err(Error::Cancelled));

    let damaged = block_on(finder.load_decoder(&decoder[..999], Cpu));
    assert_eq!(damaged, Err(FormatError::Damaged("decoder").into()));
    desk.write("other.jsonl", r#"{"api": "a", "id": "f", "signature": "f()"}"#);
    desk.run("index other.jsonl -o pack", true);
    assert!(desk.read("pack/decoder.bin").is_none());
    assert_eq!(
        block_on(Finder::new(pack(&desk)).load_decoder(&decoder, Cpu)),
        Err(Error::OtherPack("decoder"))
    );
}

/// A BERT of one layer that passes its embeddings through, and takes `floppy` for `disk`.
fn write_tiny_bert(desk: &Desk) {
    const SIZE: usize = 8;
    let tokens = [&["[UNK]", "[CLS]", "[SEP]", "flop", "##py"][..], &PLACES].concat();
    let axis = |at: usize| (0..SIZE).map(move |own| f32::from(at > 2 && own == at.max(5) - 5));
    let mut tensors = vec![(
        "embeddings.word_embeddings.weight".into(),
        vec![tokens.len(), SIZE],
        (0..tokens.len()).flat_map(axis).collect_vec(),
    )];
    let mut add = |name: String, shape: &[usize], value| {
        tensors.push((name, shape.to_vec(), vec![value; shape.iter().product()]))
    };
    for table in ["position", "token_type"] {
        add(format!("embeddings.{table}_embeddings.weight"), &[128, SIZE], 0.0);
    }
    for norm in ["embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"] {
        add(format!("{norm}.LayerNorm.weight"), &[SIZE], 1.0);
        add(format!("{norm}.LayerNorm.bias"), &[SIZE], 0.0);
    }
    for dense in "attention.self.query attention.self.key attention.self.value attention.output.dense intermediate.dense output.dense".split(' ') {
        add(format!("encoder.layer.0.{dense}.weight"), &[SIZE, SIZE], 0.0);
        add(format!("encoder.layer.0.{dense}.bias"), &[SIZE], 0.0);
    }
    let bytes = tensors
        .iter()
        .map(|(.., values)| values.iter().flat_map(|v| v.to_le_bytes()).collect_vec())
        .collect_vec();
    let views = tensors.iter().zip(&bytes).map(|((name, shape, _), bytes)| {
        (name, TensorView::new(Dtype::F32, shape.clone(), bytes).unwrap())
    });
    desk.write("bert/model.safetensors", safetensors::serialize(views, None).unwrap());
    desk.write("bert/vocab.txt", tokens.join("\n"));
    desk.write("bert/config.json", r#"{"num_attention_heads": 2, "hidden_act": "gelu"}"#);
}

#[test]
fn the_encoder_finds_words_that_the_pack_never_saw() {
    let desk = moves();
    write_tiny_bert(&desk);
    desk.run("index moves.jsonl -o pack --encoder --encoder-from bert --device cpu", true);
    let mut finder = Finder::new(pack(&desk));
    assert!(ask(&finder, "FLÓPPY!", Engine::Auto, 10).results.is_empty());
    let encoder = desk.read("pack/encoder.bin").unwrap();
    block_on(finder.load_encoder(&encoder, Cpu)).unwrap();
    let results = ask(&finder, "FLÓPPY!", Engine::Auto, 10).results;
    assert!(results.len() == 10 && results.iter().all(|hit| hit.id.contains("disk")));

    desk.write("bert/vocab.txt", "no special tokens");
    let log =
        desk.run("index moves.jsonl -o pack --encoder --encoder-from bert --device cpu", false);
    assert!(log.contains("not a BERT model") && desk.read("pack/encoder.bin") == Some(encoder));
}

#[test]
fn a_download_that_is_not_the_encoder_is_not_kept() {
    use std::io::{BufRead, BufReader, Write};
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", server.local_addr().unwrap());
    let serving = std::thread::spawn(move || {
        let (stream, _) = server.accept().unwrap();
        BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
        write!(&stream, "HTTP/1.1 200 OK\r\nContent-Length: 7\r\n\r\nSign in").unwrap();
    });
    let desk = moves();
    let fetch = |offline: &str| {
        let mut command = desk.command("index moves.jsonl -o pack --encoder --device cpu");
        command.envs([
            ("HF_HOME", "hub"),
            ("HF_ENDPOINT", &address),
            ("HF_HUB_OFFLINE", offline),
            ("NO_PROXY", "127.0.0.1"),
        ]);
        String::from_utf8(command.output().unwrap().stderr).unwrap()
    };
    assert!(fetch("1").contains("HF_HUB_OFFLINE is set"));
    assert!(fetch("0").contains("other than the model's file"));
    serving.join().unwrap();
    assert!(!desk.0.path().join("hub").exists());
}

#[test]
fn networks_of_version_1_open() {
    let read = |name: &str| std::fs::read(format!("../tests/fixtures/moves-1/{name}.bin")).unwrap();
    let mut finder = Finder::new(Pack::from_bytes(&read("pack")).unwrap());
    block_on(finder.load_decoder(&read("decoder"), Cpu)).unwrap();
    block_on(finder.load_encoder(&read("encoder"), Cpu)).unwrap();
    assert!(ask(&finder, "floppy", Engine::Auto, 1).results[0].id.contains("disk"));
}

#[cfg(feature = "gpu")]
#[test]
#[ignore = "slow, and needs a GPU or Mesa's software driver (Debian: mesa-vulkan-drivers)"]
fn networks_made_through_wgpu_pass_their_checks_on_both_devices() {
    let desk = moves();
    write_tiny_bert(&desk);
    desk.run(
        "index moves.jsonl -o pack --neural --epochs 1 --encoder --encoder-from bert --device gpu",
        true,
    );
    let mut finder = Finder::new(pack(&desk));
    block_on(finder.load_decoder(&desk.read("pack/decoder.bin").unwrap(), showtell::Backend::Gpu))
        .unwrap();
    block_on(finder.load_encoder(&desk.read("pack/encoder.bin").unwrap(), Cpu)).unwrap();
    assert_eq!(ask(&finder, "move disk to tape", Engine::Neural, 1).results.len(), 1);
}

#[test]
#[ignore = "fetches the encoder twice, and needs trainer/tests/requirements-slow.txt"]
fn the_encoder_agrees_with_onnx_runtime() {
    let long = "a long sentence, ".repeat(60);
    let texts = [
        "Split a string.",
        "os.path.isdir(path_1) -> bool",
        "Größe ÄNDERN; naïve café",
        "文字列を分割 Файл",
        "🙂 x\ty",
        "20°C, 3×4, 5€",
        "hy\u{ad}phen",
        "किताब पढ़ो",
        &long,
    ];
    let python = std::env::var("SHOWTELL_PYTHON").unwrap_or("python3".into());
    let output = Command::new(python).arg("tests/reference.py").args(texts).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let expected: Vec<Vec<f32>> = serde_json::from_slice(&output.stdout).unwrap();

    let desk = moves();
    desk.run("index moves.jsonl -o pack --encoder --device cpu", true);
    let (bytes, device) =
        (desk.read("pack/encoder.bin").unwrap(), block_on(open(Cpu)).unwrap().device);
    let encoder = block_on(Encoder::load(&bytes, &pack(&desk), &device)).unwrap();
    for (text, expected) in texts.into_iter().zip_eq(expected) {
        let cosine: f32 =
            block_on(encoder.embed(text)).unwrap().iter().zip(expected).map(|(a, b)| a * b).sum();
        println!("{cosine:.4}");
        assert!(cosine > 0.995, "{text}: {cosine}");
    }
}
