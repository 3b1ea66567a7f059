//! `trainer train`, `export` and `eval`, on tiny networks.
#![cfg(feature = "train")]

mod desk;

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use showtell::fill::training::Weights;

use self::desk::Desk;

const TINY: &str = "--hidden 16 --embedding 8";
const EASY: &str = "--batch 8 --uniform 1 --max-expressions 1 --max-length 8 --paper-share 1";

impl Desk {
    /// A checkpoint's numbers, without its card.
    fn numbers(&self, name: &str) -> Vec<u8> {
        self.run(&format!("export {name} -o out.weights --tasks 1 --device cpu"), true);
        let mut weights = Weights::from_bytes(&self.read("out.weights").unwrap()).unwrap();
        weights.card.clear();
        weights.to_bytes()
    }

    fn loss_falls(&self, flags: &str) -> String {
        let run = "train -o tiny.ckpt --steps 60 --rate 0.03 --save-every 0.001 --contests 0";
        let log = self.run(&format!("{run} {TINY} {EASY} {flags}"), true);
        let loss = |line: &str| line.split_once("validation ")?.1.split_once(' ')?.0.parse().ok();
        let losses: Vec<f32> = log.lines().filter_map(loss).collect();
        assert!(losses[losses.len() - 1] < losses[0] - 0.3, "{log}");
        log
    }
}

#[test]
fn every_variant_learns_exports_and_serves_its_own_engines() {
    let task = r#"{"id": "last", "rows": [{"in": ["ab cd"], "out": "cd"}, {"in": ["e fgh"], "out": "fgh"}]}"#;
    for variant in ["basic", "attention-a", "attention-b", "attention-c", "induction"] {
        let desk = Desk::new();
        desk.loss_falls(&format!("--device cpu --variant {variant}"));
        assert!(desk.read("tiny.ckpt.svg").unwrap().starts_with(b"<svg"));
        let card = desk.run("export tiny.ckpt -o tiny.weights --tasks 2 --device cpu", true);
        assert!(card.contains("programs: 480\n") && card.contains("average-example"), "{card}");
        desk.write("tasks.jsonl", task);
        let writes_programs = variant != "induction";
        for (engine, is_served) in [("dp-beam", writes_programs), ("induction", !writes_programs)] {
            let flags = format!("--weights tiny.weights --engine {engine} --device cpu");
            let log = desk.run(&format!("eval tasks.jsonl {flags}"), is_served);
            assert!(log.contains(if is_served { "all-example" } else { "do not serve" }), "{log}");
        }
    }
}

#[test]
fn a_killed_run_resumes_to_the_very_same_weights() {
    let desk = Desk::new();
    let flags = format!("--steps 40 --device cpu --seed 5 --contests 1 --batch 8 {TINY}");
    desk.run(&format!("train -o whole.ckpt --threads 2 {flags}"), true);

    let mut command =
        desk.command(&format!("train -o cut.ckpt --threads 1 --save-every 0.001 {flags}"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    log.by_ref().filter(|line| line.as_ref().unwrap().contains("validation")).nth(2);
    child.kill().unwrap();
    child.wait().unwrap();

    assert!(desk.run(&format!("train -o cut.ckpt {flags}"), false).contains("--resume"));
    assert!(
        desk.run("train -o cut.ckpt --resume --device cpu", true).contains("100%: 320 programs")
    );
    assert!(desk.numbers("cut.ckpt") == desk.numbers("whole.ckpt"));
    desk.run(&format!("train -o other.ckpt {}", flags.replace("--seed 5", "--seed 6")), true);
    assert!(desk.numbers("other.ckpt") != desk.numbers("whole.ckpt"));
}

#[test]
fn prepared_lessons_train_as_fresh_ones_do() {
    let desk = Desk::new();
    let (tasks, run) = ("--steps 6 --batch 8 --contests 1", format!("--device cpu {TINY}"));
    desk.run(&format!("prepare -o all.lessons {tasks}"), true);
    desk.run(&format!("train -o fresh.ckpt {tasks} {run}"), true);
    desk.run(&format!("train -o stored.ckpt --lessons all.lessons --steps 6 {run}"), true);
    assert!(desk.numbers("stored.ckpt") == desk.numbers("fresh.ckpt"));

    assert!(desk.run(&format!("prepare -o fresh.ckpt {tasks}"), false).contains("exists"));
    assert!(desk.run("train -o stored.ckpt --resume", false).contains("--lessons all.lessons"));

    let longer = format!("train -o longer.ckpt --lessons all.lessons --steps 8 {run}");
    assert!(desk.run(&format!("{longer} --variant induction"), false).contains("other tokens"));
    assert!(desk.run(&longer, true).contains("have run out"));
    let whole = desk.read("all.lessons").unwrap();
    desk.write("all.lessons", &whole[..whole.len() - 9]);
    let log = desk.run(&longer.replace("longer", "cut"), false);
    assert!(log.contains("all.lessons: this lessons file is damaged"), "{log}");
}

#[test]
fn released_weights_learn_new_tokens_and_a_second_direction() {
    let desk = Desk::new();
    desk.write("old.weights", include_bytes!("../../tests/fixtures/tiny-1.weights"));
    let run = format!("--bidirectional --steps 2 --device cpu {EASY}");
    desk.run(&format!("train -o new.ckpt --from old.weights {run}"), true);
    let card = desk.run("export new.ckpt -o new.weights --tasks 2 --device cpu", true);
    // Two tasks cannot show that it helps.
    assert!(
        card.contains("trust with one example: none") && card.contains("pointing: 0.05"),
        "{card}"
    );
    let [old, new] = ["old", "new"]
        .map(|name| Weights::from_bytes(&desk.read(&format!("{name}.weights")).unwrap()).unwrap());
    let sketch = "Call_Arithmetic";
    assert!(old.vocabulary.number(sketch).is_none() && new.vocabulary.number(sketch).is_some());
    assert!(new.settings.to_string().starts_with("attention-c"));
    let log = desk.run(&format!("train -o again.ckpt --from new.weights {run}"), false);
    assert!(log.contains("only attention-b"), "{log}");
}

#[test]
fn a_run_that_diverges_keeps_its_last_good_checkpoint() {
    let desk = Desk::new();
    desk.run(&format!("train -o run.ckpt --steps 2 --device cpu {TINY} {EASY}"), true);
    let good = desk.read("run.ckpt");
    let wild = format!("--steps 20 --rate 1e38 --device cpu {EASY}");
    let log = desk.run(&format!("train -o run.ckpt --from run.ckpt {wild}"), false);
    assert!(log.contains("a lower --rate") && log.contains("checkpoint is kept"), "{log}");
    assert!(desk.read("run.ckpt") == good);
}

#[test]
fn fine_tuning_teaches_the_users_own_task() {
    let desk = Desk::new();
    let rows = (0..12).map(|n| format!(r#"{{"in": ["k{n} x:{}"], "out": "{}"}}"#, 7 * n, 7 * n));
    let rows = rows.collect::<Vec<_>>().join(",");
    desk.write("own.jsonl", format!(r#"{{"id": "own", "rows": [{rows}]}}"#));
    desk.run(&format!("train -o base.ckpt --steps 1 --device cpu {TINY} {EASY}"), true);
    desk.run("export base.ckpt -o base.weights --tasks 1 --device cpu", true);
    let own = "--tasks own.jsonl --own-share 1 --steps 100 --batch 8 --rate 0.05 --device cpu";
    desk.run(&format!("train -o own.ckpt --from base.weights {own}"), true);
    for (weights, solved) in [("base.weights", "solved 0/1"), ("own.ckpt", "solved 1/1")] {
        let flags = "--engine beam --beam 1 --protocol fixed:2 --device cpu";
        assert!(
            desk.run(&format!("eval own.jsonl --weights {weights} {flags}"), true).contains(solved)
        );
    }
}

#[cfg(all(feature = "gpu", target_os = "linux"))]
#[test]
fn a_missing_gpu_is_named() {
    let desk = Desk::new();
    let mut command =
        desk.command(&format!("train -o run.ckpt --device gpu --steps 1 {TINY} {EASY}"));
    // Hides every driver of Vulkan and of OpenGL.
    let hidden =
        ["VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"].map(|key| (key, "none.json"));
    let output = command.envs(hidden).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(log.contains("found no GPU") && !log.contains("panicked"), "{log}");
    assert!(!output.status.success() && desk.read("run.ckpt").is_none());
}

#[cfg(feature = "gpu")]
#[test]
#[ignore = "slow, and needs a GPU or Mesa's software driver (Debian: mesa-vulkan-drivers)"]
fn the_loss_falls_through_wgpu_and_it_agrees_with_the_cpu() {
    let desk = Desk::new();
    assert!(desk.loss_falls("--device gpu").contains(" through "));
    // Exporting checks the device against an answer from the CPU.
    desk.run("export tiny.ckpt -o tiny.weights --tasks 1 --device gpu", true);
    let log = desk.run(&format!("bench --device gpu --seconds 0.1 {TINY} {EASY}"), true);
    assert!(log.contains("programs a second: ") && log.contains("dispatches a step: "), "{log}");
    desk.run(&format!("train -o tiny.ckpt --from tiny.ckpt --steps 2 --device cpu {EASY}"), true);
}

#[test]
fn a_checkpoint_of_version_1_goes_on() {
    let desk = Desk::new();
    desk.write("old.ckpt", include_bytes!("../../tests/fixtures/tiny-1.ckpt"));
    let log =
        desk.run(&format!("train -o new.ckpt --from old.ckpt --steps 1 --device cpu {EASY}"), true);
    assert!(log.contains("100%: 24 programs"), "{log}");
}

#[test]
fn a_damaged_checkpoint_is_named_and_nothing_is_written() {
    let desk = Desk::new();
    desk.write("bad.ckpt", b"SHOWCKPT\x01\0\0\0cut");
    let log = desk.run("export bad.ckpt -o out.weights", false);
    assert!(log.contains("bad.ckpt: this checkpoint file is damaged"), "{log}");
    assert!(desk.read("out.weights").is_none());
}
