//! `showtell fill`, `apply` and `export`, as a user runs them.

mod folder;

use std::{
    fs::{self, File},
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use showtell::table::{Options, Table};

use self::folder::Folder;

const PEOPLE: &str =
    "Id,Name,Born,Last,Year\n007,Ada Byron,10 Dec 1815,BYRON,1815\n008,Alan Turing,23 Jun 1912,,\n";
const FILLED: &str = "Id,Name,Born,Last,Year\n007,Ada Byron,10 Dec 1815,BYRON,1815\n008,Alan Turing,23 Jun 1912,TURING,1912\n";
const LEARN: &str =
    "fill people.csv --column Last --from Name --column Year --from Born --save job.json";

#[test]
fn jsonl_answers_each_line_and_outlives_bad_ones() {
    let good = json!({"examples": [{"in": ["Ada Byron"], "out": "A.B."}], "rows": [["Alan Turing"], [""]]});
    let contradictory =
        json!({"examples": [{"in": ["a"], "out": "1"}, {"in": ["a"], "out": "2"}], "rows": []});
    let run = Folder::with(&[("stdin", &format!("{{\n\n[1]\n{contradictory}\n{good}"))])
        .run("fill --jsonl");
    let replies: Vec<Value> =
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        run.ok && replies.len() == 5 && replies[..3].iter().all(|reply| reply["error"].is_string()),
        "{run:?}"
    );
    assert!(replies[3]["error"].as_str().unwrap().contains("contradict"));
    let reply = &replies[4];
    assert_eq!(
        [&reply["outputs"], &reply["suspects"], &reply["doubtful"]],
        [&json!(["A.T.", null]), &json!([]), &json!([1])]
    );
}

#[test]
fn a_job_is_saved_and_run_on_next_months_table() {
    let next =
        "born;NAME;Last\n9 Dec 1906;Grace Hopper;\n1 May 1900;Cy Young;typed\n\nsoon;Plato;\n";
    let folder = Folder::with(&[("people.csv", PEOPLE), ("next.csv", next)]);
    let run = folder.run(LEARN);
    assert_eq!(run.out, FILLED);
    assert!(
        run.err.contains("Last: 1 filled, 0 empty") && run.err.contains("= [Name]."),
        "{run:?}"
    );

    let run = folder.run("apply job.json next.csv");
    assert!(run.out.starts_with("born;NAME;Last;Year\n9 Dec 1906;Grace Hopper;HOPPER;1906\n1 May 1900;Cy Young;typed;1900\n\n"), "{run:?}");
    assert!(
        run.ok
            && run.err.contains("Year: 2 filled, 1 empty, 1 doubtful")
            && run.err.contains("check row 5"),
        "{run:?}"
    );
    assert!(!folder.run("apply job.json next.csv --strict").ok);
}

#[test]
fn a_missing_or_duplicate_input_is_refused() {
    let folder = Folder::with(&[
        ("people.csv", PEOPLE),
        ("less.csv", "Name,x\nA B,1\n"),
        ("twice.csv", "Name,Name,Born\nA B,C D,1\n"),
    ]);
    folder.run(LEARN);
    for (table, cause) in [
        ("less.csv", "no column \"Born\""),
        ("twice.csv", "more than one column is called \"Name\""),
    ] {
        let run = folder.run(&format!("apply job.json {table} -o out.csv"));
        assert!(!run.ok && run.err.contains(cause) && folder.read("out.csv").is_none(), "{run:?}");
    }
}

#[test]
fn a_table_can_be_its_own_output() {
    let folder = Folder::with(&[("people.csv", PEOPLE)]);
    assert!(folder.run(&format!("{LEARN} -o people.csv")).ok);
    assert_eq!(folder.read("people.csv").unwrap(), FILLED);
    assert!(folder.run("apply job.json people.csv -o people.xlsx").ok);
    let table =
        Table::read(File::open(folder.0.path().join("people.xlsx")).unwrap(), &Options::default())
            .unwrap();
    assert_eq!(table.rows[1].cells(), ["008", "Alan Turing", "23 Jun 1912", "TURING", "1912"]);
    assert!(folder.run("apply job.json people.xlsx -o people.xlsx").ok);
    assert!(
        folder
            .run("apply job.json people.csv -o job.json")
            .err
            .contains("both the program and a table")
    );
}

#[test]
fn a_failure_half_way_leaves_the_old_output() {
    let broken = format!("Name,Born\n{}\"never closed,1\n", "A B,1 May 1900\n".repeat(50_000));
    let folder =
        Folder::with(&[("people.csv", PEOPLE), ("broken.csv", &broken), ("out.csv", "old")]);
    folder.run(LEARN);
    let run = folder.run("apply job.json broken.csv -o out.csv");
    assert!(!run.ok && run.err.contains("row 50002"), "{run:?}");
    assert_eq!(folder.read("out.csv").unwrap(), "old");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);
}

#[test]
fn no_program_and_contradictions_are_errors() {
    let folder = Folder::with(&[
        ("none.csv", "a,b\ncat,Thursday\ndog,4471\nhen,why not\nfox,\n"),
        ("both.csv", "a,b\nx y,x\nx y,y\nz w,\n"),
    ]);
    for (table, cause) in
        [("none.csv", "nothing explains its 3 examples"), ("both.csv", "rows 2 and 3 contradict")]
    {
        let run = folder.run(&format!("fill {table} --column b"));
        assert!(!run.ok && run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn typed_cells_stay_and_a_typo_is_named() {
    let table = "in,out\nAda Byron,Byron\nAlan Turing,Turong\nDon Knuth,Knuth\nKurt Gödel,Gödel\nGrace Hopper,\n";
    let run = Folder::with(&[("stdin", table)]).run("fill - --column out");
    assert_eq!(run.out, table.replace("Hopper,", "Hopper,Hopper"));
    assert!(run.err.contains("row 3 may hold a typo"), "{run:?}");
}

#[test]
fn a_blank_can_be_marked_in_a_table_with_no_header() {
    let folder = Folder::with(&[("t.csv", "lot 12,12\nno lot,-\nlot 7,\nunsold,\n")]);
    let run = folder.run("fill t.csv --no-header --column B --blank - --strict");
    assert_eq!(
        (run.ok, run.out.as_str()),
        (true, "lot 12,12\nno lot,\nlot 7,7\nunsold,\n"),
        "{run:?}"
    );
}

#[test]
fn filled_text_never_becomes_a_formula() {
    let table = "in,out\nk:abc,abc\nk:x-1 y,x-1 y\nk:=1+2,\nk:-3.5,\nk:+44 20 7946 0958,\n";
    let run = Folder::with(&[("t.csv", table)]).run("fill t.csv --column out");
    assert!(
        run.out.ends_with("k:=1+2,'=1+2\nk:-3.5,-3.5\nk:+44 20 7946 0958,+44 20 7946 0958\n"),
        "{run:?}"
    );
}

#[test]
fn export_gives_the_whole_job_or_one_column() {
    let folder = Folder::with(&[("people.csv", PEOPLE)]);
    folder.run(LEARN);
    assert!(folder.run("export job.json --to sql").out.contains("SELECT"));
    assert!(folder.run("export job.json --to sql --column Lost").err.contains("--column"));
    let formula = "export job.json --to formula --column Last --table people.csv";
    let (short, exact) = (folder.run(formula), folder.run(&format!("{formula} --exact")));
    assert!(short.err.contains("Checked on the table's") && !short.out.contains("IFERROR"));
    assert!(exact.err.contains("general form") && exact.out.contains("IFERROR"));
    assert!(folder.run(&format!("{formula} --separator ;")).out.contains("B2;"));
    assert!(
        folder.run("export job.json --to python --column Last").out.contains("def transform(row")
    );
    assert!(
        folder
            .run("export job.json --to formula --column Last --table people.csv")
            .out
            .contains("B2")
    );
}

#[test]
fn export_reads_a_table_as_fill_does_and_writes_for_the_row_where_its_data_starts() {
    let titled = "Staff,2024\nsee,below\nName,Last\nAda Byron,Byron\nAlan Turing,\n";
    let folder = Folder::with(&[("titled.csv", titled), ("people.csv", PEOPLE)]);
    assert!(folder.run("fill titled.csv --header-row 3 --column Last --save job.json").ok);
    let run = folder.run("export job.json --to formula --table titled.csv --header-row 3");
    assert!(run.out.contains("A4") && run.err.contains("Paste into B4"), "{run:?}");
    let run = folder.run("export job.json --to formula --table people.csv");
    assert!(run.out.contains("B2"), "{run:?}");
    assert!(folder.run("export job.json --to sql --header-row 3").err.contains("need --table"));
}

#[test]
fn flags_that_would_mislead_or_lose_work_are_refused() {
    let folder = Folder::with(&[("people.csv", PEOPLE)]);
    for (flags, cause) in [
        ("--from Name --column Last --from Born --column Year", "after the --column"),
        ("--column Last Last", "twice"),
        ("--column Last -o out.xls", "cannot write .xls"),
        ("--column Last -o out.csv --save ./out.csv", "both the program and a table"),
    ] {
        let run = folder.run(&format!("fill people.csv {flags}"));
        assert!(!run.ok && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn an_overlong_note_and_an_earlier_guard_do_not_get_in_the_way() {
    let table = format!(
        "Notes,Name,At\n{},Ada Byron,@byron\n,Al Turing,'@turing\n,Jo March,\n",
        "x".repeat(2200)
    );
    let run = Folder::with(&[("t.csv", &table)]).run("fill t.csv --column At");
    assert!(
        run.out.ends_with("Jo March,'@march\n") && run.err.contains("= \"@\" + "),
        "{}",
        run.err
    );
    assert!(run.err.contains("\"Notes\" has more than 2000 characters in row 2"), "{}", run.err);
}

#[test]
fn the_guard_can_be_turned_off_and_is_not_read_as_data() {
    let folder = Folder::with(&[
        ("a.csv", "Name,At\nada,@ada\nal,\n"),
        ("c.csv", "Name,'@up\nada,ADA\nal,\n"),
        ("b.csv", "At,Up\n'@ada,@ADA\n'@al,\n"),
    ]);
    assert!(folder.run("fill a.csv --column At --no-guard").out.ends_with("al,@al\n"));
    assert_eq!(folder.run("fill c.csv --column @up").out, "Name,'@up\nada,ADA\nal,AL\n");
    let run = folder.run("fill b.csv --column Up");
    assert!(run.out.ends_with("'@al,'@AL\n") && run.err.contains("= [At].upper()\n"), "{run:?}");
}

#[test]
fn the_table_is_written_though_nobody_reads_the_messages() {
    let folder = Folder::with(&[("people.csv", PEOPLE)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_showtell"));
    command.current_dir(&folder.0).args(LEARN.split(' ')).args(["-o", "out.csv"]).stderr(writer);
    assert!(command.status().unwrap().success());
    assert_eq!(folder.read("out.csv").unwrap(), FILLED);
}

#[test]
#[cfg(unix)]
fn a_failed_write_names_the_users_file() {
    let folder = Folder::with(&[("people.csv", PEOPLE)]);
    let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {LEARN} -o out.csv");
    let mut command = Command::new("sh");
    command.current_dir(&folder.0).args(["-c", &script, env!("CARGO_BIN_EXE_showtell")]);
    let said = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(said.contains("cannot write job.json") && !said.contains(".tmp"), "{said}");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_run_leaves_no_draft() {
    use std::io::Write;
    let folder = Folder::with(&[("people.csv", PEOPLE)]);
    assert!(folder.run(LEARN).ok);
    // The tests themselves may run with signals ignored, as under `nohup`.
    let mut command = Command::new("env");
    command
        .current_dir(&folder.0)
        .args(["--default-signal", env!("CARGO_BIN_EXE_showtell")])
        .args(["apply", "job.json", "-", "-o", "out.csv"])
        .stdin(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    // More than the reader looks ahead and the pipe holds, so the draft has been begun.
    write!(pipe, "Name,Born\n{}", "Ada Byron,10 Dec 1815\n".repeat(50_000)).unwrap();
    let files = || fs::read_dir(&folder.0).unwrap().count();
    assert_eq!(files(), 3);
    assert!(Command::new("kill").arg(child.id().to_string()).status().unwrap().success());
    assert!(!child.wait().unwrap().success());
    assert_eq!(files(), 2);
}

#[test]
fn a_table_too_large_to_hold_is_learned_from_a_sample_and_filled_whole() {
    let wide = ",".repeat(400);
    let mut table =
        format!("Name,Last{}\n", (0..400).map(|at| format!(",c{at}")).collect::<String>());
    table.extend((0..4500).map(|at| format!("Ada N{at},{wide}\n")));
    table += &format!("Al Turing,TURING{wide}\nJo March,MARCH{wide}\n");
    let run = Folder::with(&[("stdin", &table)]).run("fill - --column Last --from Name");
    assert!(
        run.err.contains("the table is large") && run.err.contains("4500 filled"),
        "{}",
        run.err
    );
    assert!(
        run.out
            .lines()
            .skip(1)
            .take(4500)
            .zip(0..)
            .all(|(line, at)| line == format!("Ada N{at},N{at}{wide}"))
    );
}

#[test]
fn a_separator_line_may_be_quoted_and_too_many_columns_are_named_so() {
    let wide = format!("{}\n", ["a"; 16_385].join(","));
    let folder =
        Folder::with(&[("a.csv", "\"sep=;\"\nName;Up\na,b;A,B\nc;\n"), ("wide.csv", &wide)]);
    assert!(folder.run("fill a.csv --column Up").out.ends_with("c;C\n"));
    let run = folder.run("fill wide.csv --column b");
    assert!(
        run.err.contains("more than 16384 columns") && run.err.len() < 200,
        "{}",
        run.err.len()
    );
}

#[test]
fn examples_and_programs_may_be_given_apart_from_the_table() {
    let folder =
        Folder::with(&[("a.csv", "Id,Name\n1,ada\n2,al\n"), ("shown.csv", "up,name\nJO,jo\n")]);
    for flags in [
        "--example ada=>ADA",
        "--from Name --example jo=>JO",
        "--examples shown.csv",
        "--examples shown.csv --example bo=>BO",
        "--example 1|ada=>ADA --example 3|jo=>JO",
        "--program [Name].upper()",
        "--program =[Name].upper()",
    ] {
        let run = folder.run(&format!("fill a.csv --column Up {flags}"));
        assert_eq!(run.out, "Id,Name,Up\n1,ada,ADA\n2,al,AL\n", "{run:?}");
    }
    for (flags, cause) in [
        ("Up --example jo=>JO", "--from"),
        ("Up", "give an --example"),
        ("Up --examples shown.csv -o shown.csv", "holds the examples"),
        ("name --program [Name].upper()", "from itself"),
    ] {
        let run = folder.run(&format!("fill a.csv --column {flags}"));
        assert!(!run.ok && run.err.contains(cause), "{run:?}");
    }
    assert!(
        folder
            .run("fill a.csv --column Up --example ada=>ADA -o out.feather")
            .err
            .contains("cannot write .feather")
    );
}

#[test]
fn doubts_get_a_column_and_an_exit_status() {
    let folder = Folder::with(&[
        ("a.csv", "Day,Iso\n25/03/2024,2024-03-25\n14/2/2023,2023-02-14\n20/11/2022,\nnone,\n"),
        ("b.csv", "Day\n03/04/2024\n03/25/2024\n"),
    ]);
    let run = folder.run("fill a.csv --column Iso --doubts --fail-on-doubt --save job.json");
    assert!(
        run.out.ends_with("2022-11-20,\nnone,,the program does not apply\n")
            && run.status == Some(3),
        "{run:?}"
    );
    let run = folder.run("apply job.json b.csv --doubts");
    assert!(
        run.ok && run.out.starts_with("Day,Iso,Iso doubt\n03/04/2024,2024-04-03,day and month"),
        "{run:?}"
    );
    assert!(folder.run("apply job.json b.csv --doubts -o b.csv").ok);
    assert_eq!(folder.run("apply job.json b.csv --doubts").out, run.out);
}

#[test]
fn an_edited_text_in_a_saved_program_is_run_or_refused() {
    let folder = Folder::with(&[("a.csv", "Name\nAda\n")]);
    assert!(folder.run("fill a.csv --column New --program [Name].upper() --save job.json").ok);
    let edit = |text: &str| {
        let edited = folder.read("job.json").unwrap().replace("[Name].upper()", text);
        fs::write(folder.0.path().join("edited.json"), edited).unwrap();
        folder.run("apply edited.json a.csv")
    };
    assert_eq!(edit("[Name].lower()").out, "Name,New\nAda,ada\n");
    assert!(edit("[Name].lowr()").err.contains("was edited"));
    assert!(edit("[Town].upper()").err.contains("was edited"));
}

#[test]
fn a_suspected_typo_is_a_doubt_too() {
    let table = "in,out\nAda Byron,Byron\nAlan Turing,Turong\nDon Knuth,Knuth\nKurt Gödel,Gödel\nGrace Hopper,\n";
    let run =
        Folder::with(&[("t.csv", table)]).run("fill t.csv --column out --doubts --fail-on-doubt");
    assert!(
        run.status == Some(3) && run.out.contains("Turong,the example may hold a typo\n"),
        "{run:?}"
    );
}
