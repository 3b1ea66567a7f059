//! Builds the widget's files in, if `SHOWTELL_WIDGET` is the absolute path of the npm package's `dist`.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=SHOWTELL_WIDGET");
    let mut files = String::new();
    if let Ok(folder) = env::var("SHOWTELL_WIDGET") {
        println!("cargo::rerun-if-changed={folder}");
        for file in fs::read_dir(folder)? {
            let file = file?;
            if file.file_type()?.is_file() {
                files += &format!("({:?}, include_bytes!({:?})),", file.file_name(), file.path());
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("widget.rs"), format!("&[{files}]"))?)
}
