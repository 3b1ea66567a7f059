//! `trainer eval` on small sets in each public layout.

mod desk;

use std::{fs, process::Command};

use serde_json::json;

use self::desk::Desk;

#[test]
fn counts_solved_tasks_under_each_protocol() {
    let folder = tempfile::tempdir().unwrap();
    let easy =
        [("ab cd", "cd"), ("e fgh", "fgh"), ("i jk", "jk"), ("lm nop", "nop"), ("q rs", "rs")];
    let hopeless = [("cat", "Monday"), ("dog", "4471"), ("hen", "why")];
    for (name, tag, rows) in
        [("easy", "Substring", &easy[..]), ("hopeless", "Conditional", &hopeless)]
    {
        let task = folder.path().join(name);
        let rows: Vec<_> = rows
            .iter()
            .map(|(input, output)| json!({"Input": [input, null], "Output": output}))
            .collect();
        fs::create_dir(&task).unwrap();
        fs::write(task.join("spec.json"), json!({"Examples": rows}).to_string()).unwrap();
        fs::write(task.join("meta.json"), json!({"Features": [tag]}).to_string()).unwrap();
    }
    for (flags, expected) in [
        ("--failures", "unsolved: hopeless\nsolved 1/2 = 50.0%, with 1.00 examples"),
        ("--tags Substring,Casing", "solved 1/1"),
        ("--protocol fixed:2", "solved 1/2 = 50.0%, with 2.00 examples"),
        ("--protocol noisy:1", "solved 1/1 = 100.0%, with 4.00 examples"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trainer"));
        let output = command
            .args(["eval", "--engine", "prior"])
            .args(flags.split(' '))
            .arg(folder.path())
            .output()
            .unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).starts_with(expected), "{output:?}");
    }
}

#[test]
fn counts_a_wrong_row_without_a_doubt_as_silent() {
    let desk = Desk::new();
    let task = |last: &str| {
        let rows = [("ab cd", "cd"), ("ef gh", "gh"), ("ij kl", "kl"), ("mn op", last)];
        let rows = rows.map(|(input, output)| json!({"in": [input], "out": output}));
        json!({"id": last, "rows": rows})
    };
    desk.write("tasks.jsonl", format!("{}\n{}\n", task("op"), task("an exception")));
    let log = desk.run("eval tasks.jsonl --engine prior --protocol guided", true);
    let trust =
        "silent 50.0%, accuses 0.0%, clear 100.0%; rows right 75.0%, rows silently wrong 25.0%";
    assert!(log.contains(trust), "{log}");
}

/// An engine's Acc@1 in each table.
fn accuracies(log: &str, engine: &str) -> Vec<f32> {
    let rows = log.lines().filter_map(|line| line.strip_prefix(engine)?.split_whitespace().next());
    rows.filter_map(|figure| figure.parse().ok()).collect()
}

#[test]
fn pools_api_datasets_and_measures_again_without_their_leak() {
    let desk = Desk::new();
    // Only the other set's training text says what "erase" means.
    for (set, trained, tested) in [
        ("one", ["Start reading", "file open"], ["erase", "File  Remove"]),
        ("two", ["Erase", "file remove"], ["open a file", "file open"]),
    ] {
        desk.write(&format!("sets/{set}/rank_list.txt"), "file close\nfile open\nfile remove\n");
        for (split, [text, code]) in [("bow", trained), ("test", tested)] {
            desk.write(&format!("sets/{set}/x_{split}.e"), text);
            desk.write(&format!("sets/{set}/x_{split}.f"), code);
        }
    }
    assert_eq!(accuracies(&desk.run("eval sets", true), "auto"), [100.0, 50.0]);
    assert!(desk.run("eval sets --searches", true).contains("; 0 lists differ"));
    desk.run("eval sets --write out", true);
    assert!(desk.run("index out/entries.jsonl -o pack", true).contains("6 entries of one, two"));
}

#[test]
fn reads_geoquery_forms_and_their_graph() {
    let desk = Desk::new();
    let example = |id: usize, text: &str, form: &str| {
        format!(
            "<example id='{id}'><nl lang='en'>{text}</nl><mrl lang='geo-funql'>{form}</mrl></example>"
        )
    };
    let corpus = [
        example(0, "lakes in oz", "lake(in('oz', _))"),
        example(1, "lakes in far away", "lake(in('far away', _))"),
    ];
    desk.write(
        "geo/corpus-true.xml",
        format!("<!DOCTYPE examples []><examples>{}</examples>", corpus.concat()),
    );
    desk.write("geo/nps-true.xml", format!("<examples>{}</examples>", example(0, "oz", "' oz '")));
    desk.write("geo/fold-0-train.ids", "0\n");
    desk.write("geo/fold-0-test.ids", "1\n");
    let edges = ["0 1 lake@1", "1 2 in@2", "2 3 oz@s", "2 3 far_away@s", "3 4 _@0", "4"];
    desk.write("geo/raw_graph.att", edges.join("\n").replace(' ', "\t"));
    assert_eq!(accuracies(&desk.run("eval geo", true), "auto"), [100.0]);
}

#[test]
fn picks_the_meant_event_of_an_ambiguous_comment() {
    let desk = Desk::new();
    let lines = (1..9).map(|n| {
        let other = n % 8 + 1;
        format!("red {n} hops\tjump(red{n});halt(red{other})\nred {n} rests\thalt(red{n});jump(red{other})\n")
    });
    desk.write("folds/a/train_data.txt", lines.collect::<String>() + "blue 1 hops\tjump(blue1)");
    desk.write("folds/a/test_data.txt", "blue 1 rests\thalt(blue1)\nred 3 hops\tjump(red3)\n");
    assert_eq!(accuracies(&desk.run("eval folds", true), "lexical"), [100.0]);
}
