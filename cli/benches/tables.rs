//! Times `showtell` on big tables, and on Linux reports its peak memory.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
    process::{Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

const FIRST: [&str; 5] = ["Ada", "Alan", "Grace", "Émile", "Kurt"];
const LAST: [&str; 7] = ["Byron", "Turing", "Hopper", "Borel", "Gödel", "Noether", "O'Day"];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// Four columns, some `extra` ones, and two to be filled, whose first three cells are typed.
fn write_table(path: &Path, rows: usize, extra: usize) -> std::io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    let more = |cell: &dyn Fn(usize) -> String| (0..extra).map(cell).collect::<String>();
    writeln!(file, "Id,Name,Day,Amount,{}Short,Iso", more(&|at| format!("Extra {at},")))?;
    for row in 0..rows {
        let (first, last) = (FIRST[row % 5], LAST[row % 7]);
        let (day, month, year) = (1 + row * 13 % 28, row % 12, 1950 + row % 71);
        let extras = more(&|at| {
            format!("{}-{} {},", LAST[at % 7], row * (at + 3) % 9973, FIRST[(row + at) % 5])
        });
        let typed = if row < 3 {
            format!("{last} {}.,{year}-{:02}-{day:02}", &first[..1], month + 1)
        } else {
            ",".into()
        };
        writeln!(
            file,
            "{row:07},{first} {last},{day} {} {year},{}.50,{extras}{typed}",
            MONTHS[month],
            row % 9000
        )?;
    }
    file.flush()
}

fn time(folder: &Path, what: &str, arguments: &str) -> anyhow::Result<()> {
    let (start, mut peak) = (Instant::now(), String::from("not known"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_showtell"));
    let mut child =
        command.current_dir(folder).args(arguments.split(' ')).stderr(Stdio::null()).spawn()?;
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        if let Some(size) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            peak = size.trim().into();
        }
        sleep(Duration::from_millis(5));
    }
    anyhow::ensure!(child.wait()?.success(), "`showtell {arguments}` failed");
    println!("{what}: {:.2} s, peak memory {peak}", start.elapsed().as_secs_f64());
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let (folder, table) = (folder.path(), folder.path().join("in.csv"));
    write_table(&table, 40_000, 24)?;
    time(
        folder,
        "fill two columns, 40,000 rows by 30",
        "fill in.csv --column Short Iso --save job.json -o out.csv --strict",
    )?;
    for rows in [100_000, 1_000_000] {
        write_table(&table, rows, 0)?;
        time(
            folder,
            &format!("apply both to {rows} rows"),
            "apply job.json in.csv -o out.csv --strict",
        )?;
    }
    Ok(())
}
