//! `trainer train`, `export` and `eval`, on a tiny network.
#![cfg(feature = "train")]

use std::{
    path::Path,
    process::{Command, Output},
};

fn trainer(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_trainer"))
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .output()
        .unwrap()
}

/// All that it printed.
fn succeeds(folder: &Path, arguments: &str) -> String {
    let output = trainer(folder, arguments);
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{text}");
    text
}

fn loss_falls_on(device: &str, folder: &Path) -> String {
    let tiny = "--hidden 16 --embedding 8 --batch 8 --max-expressions 1 --max-length 8 --paper-share 1 --rate 0.03";
    let log = succeeds(folder, &format!("train -o tiny.ckpt --steps 60 --device {device} {tiny}"));
    let loss = |line: &str| line.split_once("loss ")?.1.split_once(',')?.0.parse::<f32>().ok();
    let losses: Vec<f32> = log.lines().filter_map(loss).collect();
    assert!(losses[losses.len() - 1] < losses[0] - 1.0, "{log}");
    log
}

#[test]
fn trained_weights_go_on_export_and_answer() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    loss_falls_on("cpu", folder);
    succeeds(
        folder,
        "train -o more.ckpt --from tiny.ckpt --steps 2 --batch 10 --max-length 8 --device cpu",
    );
    assert!(
        succeeds(folder, "export more.ckpt -o tiny.weights --tasks 2 --device cpu")
            .contains("programs: 500\n")
    );
    let task = r#"{"id": "last", "rows": [{"in": ["ab cd"], "out": "cd"}, {"in": ["e fgh"], "out": "fgh"}]}"#;
    std::fs::write(folder.join("tasks.jsonl"), task).unwrap();
    assert!(
        succeeds(folder, "eval tasks.jsonl --weights tiny.weights --device cpu")
            .contains("solved 1/1")
    );
}

#[cfg(feature = "gpu")]
#[test]
#[ignore = "slow, and needs a GPU or Mesa's software driver (Debian: mesa-vulkan-drivers)"]
fn the_loss_falls_through_wgpu_and_it_agrees_with_the_cpu() {
    let folder = tempfile::tempdir().unwrap();
    assert!(loss_falls_on("gpu", folder.path()).contains(" through "));
    // Exporting checks the device against an answer from the CPU.
    succeeds(folder.path(), "export tiny.ckpt -o tiny.weights --tasks 1 --device gpu");
}

#[test]
fn a_damaged_checkpoint_is_named_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad.ckpt"), b"SHOWFILL\x01\0\0\0cut").unwrap();
    let output = trainer(folder.path(), "export bad.ckpt -o out.weights");
    assert!(!output.status.success() && !folder.path().join("out.weights").exists());
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("bad.ckpt: this weights file is damaged")
    );
}
