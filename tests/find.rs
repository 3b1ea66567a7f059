#![cfg(feature = "find")]

use serde_json::json;
use showtell::find::{Engine, Entry, Error, Pack, Reply, Request};

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Lexical, Engine::Keyword];

fn entries() -> Vec<Entry> {
    [
        ("py", "os.mkdir", "os.mkdir(path)", "Create a directory."),
        ("py", "os.remove", "os.remove(path)", "Delete a file."),
        ("py", "str.split", "str.split(sep)", "Split a string at a separator."),
        ("py", "str.upper", "str.upper()", "Convert a string to capitals."),
        ("js", "split", "String.split(separator)", "Split a string into substrings."),
        ("js", "abs", "Math.abs(x)", "The absolute value of a number."),
        ("js", "größe", "größeÄndern(bild)", "Изменить размер 画像"),
        ("js", "readText", "readText(source)", ""),
        ("js", "<=>", "<=>", "Compare two things."),
    ]
    .map(|(api, id, signature, summary)| Entry::new(api, id, signature).with_summary(summary))
    .to_vec()
}

fn pack() -> Pack {
    Pack::build(entries()).unwrap()
}

fn request(query: &str, engine: Engine) -> Request {
    let mut request = Request::new(query);
    request.engine = engine;
    request
}

fn ids(reply: &Reply) -> Vec<&str> {
    reply.results.iter().map(|hit| hit.id.as_str()).collect()
}

#[test]
fn every_engine_finds_a_call_by_its_text_or_its_name() {
    let pack = pack();
    for engine in ENGINES {
        for (query, id) in [
            ("creating directories", "os.mkdir"),
            ("DELETE files", "os.remove"),
            ("read_text", "readText"),
            ("compare", "<=>"),
            ("РАЗМЕР 画像 🙂", "größe"),
            ("ändern", "größe"),
        ] {
            let reply = pack.find(&request(query, engine)).unwrap();
            assert_eq!(ids(&reply)[0], id, "{engine}: {query}");
            assert!(reply.results.is_sorted_by(|a, b| a.cost <= b.cost));
            assert_eq!((reply.engine, reply.trace), (engine, None));
        }
    }
}

#[test]
fn a_query_names_one_api_or_searches_all() {
    let pack = pack();
    assert_eq!(pack.apis(), ["js", "py"]);
    assert_eq!(pack.len(), 9);
    for engine in ENGINES {
        let mut request = request("split", engine);
        request.k = 2;
        let reply = pack.find(&request).unwrap();
        let mut both = ids(&reply);
        both.sort_unstable();
        assert_eq!(both, ["split", "str.split"]);
        for (api, id) in [("js", "split"), ("py", "str.split")] {
            request.api = Some(api.into());
            let reply = pack.find(&request).unwrap();
            assert_eq!(ids(&reply)[0], id);
            assert!(reply.results.iter().all(|hit| hit.api == api));
        }
    }
}

fn first(pack: &Pack, query: &str) -> String {
    pack.find(&Request::new(query)).unwrap().results.remove(0).id
}

#[test]
fn a_typed_name_comes_first_in_any_spelling() {
    let entry =
        |id: &str| Entry::new("api", id, format!("{id}(encoding, errors, newline, buffer)"));
    let mut entries =
        ["fs.Path.read_text", "Tape.prototype.readText", "fs.path", "fs.Path"].map(entry).to_vec();
    entries.push(Entry::new("api", "read", "read(text)").with_summary("Read the text of a path."));
    let pack = Pack::build(entries).unwrap();
    for (query, id) in [
        ("read_text", "fs.Path.read_text"),
        ("Path.read_text()", "fs.Path.read_text"),
        (" path::READ-TEXT", "fs.Path.read_text"),
        ("readText", "Tape.prototype.readText"),
        ("tape.readtext", "Tape.prototype.readText"),
        ("fs.path", "fs.path"),
        ("fs.Path", "fs.Path"),
    ] {
        assert_eq!(first(&pack, query), id, "{query}");
    }
    assert_eq!(first(&self::pack(), "<=>"), "<=>");
}

#[test]
fn unfinished_words_and_slips_are_read() {
    for (query, id) in [
        ("mkd", "os.mkdir"),
        ("creati direc", "os.mkdir"),
        ("dleete a fiel", "os.remove"),
        ("absolut vlaue", "abs"),
        ("string to capi", "str.upper"),
        ("direcotry", "os.mkdir"),
    ] {
        assert_eq!(first(&pack(), query), id, "{query}");
    }
}

#[test]
fn a_query_with_no_sensible_answer_says_so() {
    let ask = |query| pack().find(&Request::new(query)).unwrap();
    let reply = ask("bake a lemon cake");
    assert!(reply.unsure && !reply.results.is_empty());
    assert!(!ask("create a directory").unsure && !ask("abs").unsure && ask("xyzzy").unsure);
}

#[test]
fn fewer_results_are_the_start_of_more() {
    let entry = |at: usize| {
        Entry::new("api", format!("f{at}"), format!("m{}.f{at}(x{})", at % 7, at % 11))
            .with_summary(format!("w{} w{}", at % 5, at % 13))
    };
    let (pack, mut request) =
        (Pack::build((0..200).map(entry).collect()).unwrap(), Request::new("w1 x3 w7"));
    request.k = 200;
    let all = pack.find(&request).unwrap().results;
    for k in [1, 10, 31] {
        request.k = k;
        assert_eq!(pack.find(&request).unwrap().results, all[..k]);
    }
}

#[test]
fn an_api_that_is_named_keeps_its_own_sense_of_a_word() {
    let mut entries = Vec::new();
    for (api, meant) in [("a", "pull"), ("b", "push")] {
        entries.push(Entry::new(api, "old", format!("{meant}(old)")).with_summary("Sync."));
        entries.extend(["pull", "push"].map(|id| Entry::new(api, id, format!("{id}(new)"))));
    }
    let (pack, mut request) = (Pack::build(entries).unwrap(), Request::new("sync"));
    for (api, meant) in [("a", "pull"), ("b", "push")] {
        request.api = Some(api.into());
        assert_eq!(ids(&pack.find(&request).unwrap())[..2], ["old", meant]);
    }
}

#[test]
fn entries_may_share_a_path() {
    let twins = ["a", "b", "c"].map(|id| Entry::new("api", id, "open(path)"));
    let pack = Pack::build(twins.to_vec()).unwrap();
    for engine in ENGINES {
        let mut request = request("open", engine);
        assert_eq!(ids(&pack.find(&request).unwrap()), ["a", "b", "c"]);
        request.k = 2;
        assert_eq!(ids(&pack.find(&request).unwrap()), ["a", "b"]);
    }
}

#[test]
fn phrases_are_learned_from_but_not_matched() {
    let mut entries = entries();
    entries[0].phrases.push("make folder".into());
    let pack = Pack::build(entries).unwrap();
    assert_eq!(ids(&pack.find(&Request::new("folder")).unwrap())[0], "os.mkdir");
    assert!(pack.find(&request("folder", Engine::Keyword)).unwrap().results.is_empty());
}

#[test]
fn one_pack_reads_japanese_thai_greek_and_russian() {
    let texts = [
        ("open", ["ファイルを開きます", "เปิดไฟล์", "Ανοίγει ένα αρχείο", "Открывает файл"]),
        (
            "split",
            ["文字列を分割します", "แบ่งข้อความ", "Χωρίζει τη συμβολοσειρά", "Разбивает строку"],
        ),
        ("sum", ["数値の合計を返します", "รวมตัวเลข", "Προσθέτει αριθμούς", "Складывает числа"]),
    ];
    let entry = |(id, phrases): (&str, [&str; 4])| {
        let mut entry = Entry::new("api", id, id);
        entry.phrases = phrases.map(String::from).into();
        entry
    };
    let pack = Pack::build(texts.map(entry).into()).unwrap();
    for engine in [Engine::Auto, Engine::Lexical] {
        for (query, id) in [
            ("文字列の分割", "split"),
            ("このファイルを", "open"),
            ("ตัวเลขทั้งหมด", "sum"),
            ("ΑΡΧΕΙΑ", "open"),
            ("αριθμός", "sum"),
            ("строки", "split"),
        ] {
            assert_eq!(ids(&pack.find(&request(query, engine)).unwrap())[0], id, "{query}");
        }
    }
}

#[test]
fn a_rare_compound_is_found_by_its_words() {
    let common =
        |at| Entry::new("api", format!("f{at}"), format!("f{at}()")).with_summary("lazy module");
    let mut entries: Vec<_> = (0..30).map(common).collect();
    entries.push(Entry::new("api", "compound", "lazymodule()"));
    let reply = Pack::build(entries).unwrap().find(&Request::new("lazy modules")).unwrap();
    assert_eq!(ids(&reply)[0], "compound");
}

/// In the papers' splits only the wrong answers have training text, so demoting those would pay.
#[test]
fn training_text_never_makes_a_signature_harder_to_find() {
    let cost = |phrases: usize, query: &str| {
        let mut entries = entries();
        entries.extend(
            ["left", "right"].map(|side| Entry::new("js", side, format!("{side}.rotate(angle)"))),
        );
        entries[9].phrases =
            vec!["Turn the picture on its side, or rotate it to the left.".into(); phrases];
        let results = Pack::build(entries).unwrap().find(&Request::new(query)).unwrap().results;
        |id: &str| -> f32 { results.into_iter().find(|hit| hit.id == id).unwrap().cost }
    };
    for phrases in [1, 3, 50] {
        for query in ["rotate", "rotate by an angle", "rotate a string", "turn the picture"] {
            assert!(cost(phrases, query)("left") <= cost(phrases, query)("right"), "{query}");
        }
        // Its own name must lead by as much as its twin's does.
        let lead = |own: &str, other: &str| cost(phrases, own)(other) - cost(phrases, own)(own);
        assert_eq!(lead("left", "right") > 1.0, lead("right", "left") > 1.0);
    }
}

#[test]
fn unknown_words_give_no_results() {
    for engine in ENGINES {
        for query in ["xyzzy plugh", "?!"] {
            let mut request = request(query, engine);
            request.explain = true;
            let reply = pack().find(&request).unwrap();
            assert!(reply.results.is_empty());
            assert!(reply.trace.unwrap().edges.is_empty());
        }
    }
}

#[test]
fn the_longest_query_has_finite_costs() {
    let query = "x ".repeat(Request::MAX_QUERY_CHARS / 2);
    for engine in ENGINES {
        let reply = pack().find(&request(&query, engine)).unwrap();
        assert_eq!(ids(&reply)[0], "abs");
        assert!(reply.results.iter().all(|hit| hit.cost.is_finite()));
    }
}

#[test]
fn bad_requests_are_errors() {
    let error = |value| pack().find(&serde_json::from_value(value).unwrap()).unwrap_err();
    assert_eq!(error(json!({"query": " \n"})), Error::EmptyQuery);
    assert_eq!(error(json!({"query": "é".repeat(1001)})), Error::LongQuery);
    assert_eq!(error(json!({"query": "file", "k": 0})), Error::KOutOfRange);
    assert_eq!(error(json!({"query": "file", "k": 1001})), Error::KOutOfRange);
    assert_eq!(
        error(json!({"query": "file", "api": "go"})).to_string(),
        "this pack has no API named `go`: it holds js, py"
    );
    assert_eq!(error(json!({"query": "file", "engine": "neural"})), Error::NeedsDecoder);
    assert!("fast".parse::<Engine>().is_err());
}

#[test]
fn bad_entries_are_errors() {
    let error = |entries| Pack::build(entries).unwrap_err();
    let entry = Entry::new("api", "f", "f()");
    assert_eq!(error(Vec::new()), Error::NoEntries);
    assert_eq!(
        error(vec![entry.clone(), Entry::new("api", "g", " ")]),
        Error::BlankField { entry: 1, field: "signature" }
    );
    assert!(matches!(error(vec![entry.clone(); 2]), Error::DuplicateId { entry: 1, .. }));
    assert!(Pack::build(vec![entry, Entry::new("other", "f", "f()")]).is_ok());
}

#[test]
fn json_may_hold_nulls_and_unknown_keys() {
    let entry = json!({"api": "a", "id": "f", "signature": "f()", "summary": null, "since": 3});
    assert_eq!(serde_json::from_value::<Entry>(entry).unwrap(), Entry::new("a", "f", "f()"));
    let request = json!({"query": "f", "k": null, "api": null});
    assert_eq!(serde_json::from_value::<Request>(request).unwrap(), Request::new("f"));
    for engine in ENGINES {
        assert_eq!(json!(engine), json!(engine.to_string()));
        assert_eq!(engine.to_string().parse::<Engine>(), Ok(engine));
    }
}

#[test]
fn a_pack_survives_storage_and_its_bytes_are_reproducible() {
    let bytes = pack().to_bytes();
    assert_eq!(pack().to_bytes(), bytes);
    let opened = Pack::from_bytes(&bytes).unwrap();
    assert_eq!(opened.to_bytes(), bytes);
    for engine in ENGINES {
        let request = request("split a string", engine);
        assert_eq!(opened.find(&request), pack().find(&request));
    }
}

#[test]
fn any_truncation_or_flipped_bit_is_refused() {
    let bytes = pack().to_bytes();
    for at in 0..bytes.len() {
        assert!(matches!(Pack::from_bytes(&bytes[..at]), Err(Error::Format(_))));
        for bit in 0..8 {
            let mut flipped = bytes.clone();
            flipped[at] ^= 1 << bit;
            assert!(matches!(Pack::from_bytes(&flipped), Err(Error::Format(_))));
        }
    }
}

#[test]
fn given_tokens_make_the_path_and_symbols_stay_whole() {
    let mut entry = Entry::new("geo", "q", "city(all)");
    entry.tokens = vec!["city@1".into(), "inState".into()];
    let mut request = request("cities", Engine::Lexical);
    request.explain = true;
    let trace = Pack::build(vec![entry]).unwrap().find(&request).unwrap().trace.unwrap();
    assert_eq!(trace.paths[0].tokens, ["city@1", "in", "state"]);
}

#[test]
fn a_trace_agrees_with_its_results() {
    for engine in ENGINES {
        let mut request = request("Splitting a xyzzy string", engine);
        request.explain = true;
        let reply = pack().find(&request).unwrap();
        let trace = reply.trace.unwrap();
        assert_eq!(trace.words, ["splitting", "a", "string"]);
        assert_eq!(trace.unknown, ["xyzzy"]);
        assert_eq!(trace.paths.len(), reply.results.len());
        assert!(trace.edges.is_sorted_by_key(|edge| edge.from));
        assert!(trace.edges.iter().all(|edge| edge.from < edge.to));
        assert_eq!(trace.steps.is_empty(), engine != Engine::Lexical);

        for (path, hit) in trace.paths.iter().zip(&reply.results) {
            let mut node = 0;
            let mut spelled = Vec::new();
            for edge in path.edges.iter().map(|&at| &trace.edges[at]) {
                assert_eq!(edge.from, node);
                node = edge.to;
                spelled.push(edge.token.as_str());
            }
            assert!(trace.edges.iter().all(|edge| edge.to <= node));
            assert_eq!(
                spelled.join(" "),
                format!("<!{}!> {} *end*", hit.api, path.tokens.join(" "))
            );

            assert_eq!(path.alignment.len(), trace.words.len());
            for row in &path.alignment {
                assert_eq!(row.len(), 1 + path.tokens.len());
                assert!((row.iter().sum::<f32>() - 1.0).abs() < 1e-5);
            }
            assert!(engine != Engine::Lexical || (path.cost - hit.cost).abs() < 1e-4);
        }
    }
}

#[test]
fn a_pack_of_version_1_opens_and_answers() {
    let pack = Pack::from_bytes(include_bytes!("fixtures/pack-1.bin")).unwrap();
    let results = pack.find(&Request::new("create a directory")).unwrap().results;
    assert_eq!(results[0].id, "make_folder");
    assert_eq!(pack.to_bytes(), include_bytes!("fixtures/pack-1.bin"));
}

#[test]
fn a_pack_of_version_2_opens_and_answers() {
    let pack = Pack::from_bytes(include_bytes!("fixtures/pack-2.bin")).unwrap();
    assert_eq!(first(&pack, "skiprows"), "frames.read");
    assert_eq!(first(&pack, "faster types"), "faq.html#slow");
    assert_eq!(pack.to_bytes(), include_bytes!("fixtures/pack-2.bin"));
}

fn documented() -> Pack {
    let entries = json!([
        {"id": "frames.DataFrame.merge", "summary": "Join two tables.", "uses": 40},
        {"id": "frames.Index.merge", "summary": "Not implemented."},
        {"id": "frames.merge", "summary": "Join two tables.", "uses": 5},
        {"id": "frames.combine", "summary": "Glue tables side by side.", "deprecated": true, "successor": "frames.merge"},
        {"id": "frames.read", "signature": "frames.read(path, skiprows)", "summary": "Read a file.",
         "body": "Files may be large. A byte order mark is dropped.", "example": "read('a.csv')"},
        {"id": "frames.Table", "aliases": ["frames.Sheet"], "summary": "Rows and columns."},
        {"id": "faq.html#slow", "kind": "guide", "signature": "Why is reading slow?", "context": "Questions",
         "summary": "Types are guessed.", "body": "Give the types to go faster."},
        {"api": "javascript", "id": "Array.prototype.join", "summary": "Join all elements."},
    ]);
    let entry = |own: &serde_json::Value| {
        let mut entry =
            json!({"api": "frames", "signature": format!("{}()", own["id"].as_str().unwrap())});
        entry.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
        serde_json::from_value(entry).unwrap()
    };
    Pack::build(entries.as_array().unwrap().iter().map(entry).collect()).unwrap()
}

#[test]
fn a_name_is_found_as_people_write_it() {
    for (query, id) in [
        ("df.merge", "frames.DataFrame.merge"),
        ("fr.merge()", "frames.merge"),
        ("idx.merge", "frames.Index.merge"),
        ("arr.join", "Array.prototype.join"),
        ("Sheet", "frames.Table"),
        ("join in javascript", "Array.prototype.join"),
        ("faster types", "faq.html#slow"),
        ("df.merge in frames", "frames.DataFrame.merge"),
    ] {
        assert_eq!(first(&documented(), query), id, "{query}");
    }
    assert!(first(&documented(), "mrege").ends_with(".merge"));
}

#[test]
fn a_modules_name_finds_its_page_and_not_its_release_notes() {
    let section = |(id, heading): (&str, &str)| {
        let mut entry = Entry::new("api", id, heading).with_summary("About ovens.");
        entry.kind = showtell::find::Kind::Guide;
        entry
    };
    let sections = [("changelog.html#oven", "oven"), ("oven.html", "oven — Baking at home")];
    assert_eq!(first(&Pack::build(sections.map(section).into()).unwrap(), "oven"), "oven.html");
}

#[test]
fn a_librarys_own_name_is_no_evidence() {
    let ask = |query| {
        let mut request = Request::new(query);
        request.api = Some("frames".into());
        documented().find(&request).unwrap().results
    };
    assert_eq!(ask("go faster with frames"), ask("go faster"));
}

#[test]
fn the_most_used_of_equal_calls_comes_first() {
    for favourite in ["a", "b"] {
        let entry = |owner: &str| {
            let mut entry = Entry::new("api", format!("{owner}.sum"), format!("{owner}.sum()"));
            (entry.body, entry.uses) = ("Adds up.".into(), if owner == favourite { 9 } else { 1 });
            entry
        };
        let pack = Pack::build(["a", "b"].map(entry).into()).unwrap();
        assert_eq!(first(&pack, "sum"), format!("{favourite}.sum"));
    }
}

#[test]
fn a_deprecated_call_follows_its_successor_unless_it_is_named() {
    let reply = documented().find(&Request::new("glue side by side")).unwrap();
    assert_eq!(ids(&reply)[..2], ["frames.merge", "frames.combine"]);
    assert!(reply.results[1].deprecated && !reply.results[0].deprecated);
    assert_eq!(first(&documented(), "frames.combine"), "frames.combine");
}

#[test]
fn a_result_says_why_it_matched() {
    let best = |query| documented().find(&Request::new(query)).unwrap().results.remove(0);
    let hit = best("skiprows");
    assert_eq!(
        (hit.parameter.unwrap(), hit.example.unwrap()),
        ("skiprows".into(), "read('a.csv')".into())
    );
    let spans = best("dropping bytes").snippet.into_iter();
    let marked: String = spans
        .map(|span| if span.marked { format!("[{}]", span.text) } else { span.text })
        .collect();
    assert_eq!(marked, "A [byte] order mark is [dropped].");
}

#[test]
fn a_pack_in_parts_answers_as_the_whole_does() {
    use showtell::find::training::{Answer, PartialPack, split};
    let entry = |at: usize| {
        let mut entry =
            Entry::new(["x", "y"][at % 2], format!("f{at}"), format!("m{}.f{at}()", at % 7))
                .with_summary(format!("w{} w{}", at % 50, at % 130));
        entry.body = (0..60).map(|word| format!("v{} ", at * word % 3001)).collect();
        entry
    };
    let whole = Pack::build((0..900).map(entry).collect()).unwrap();
    let (head, parts) = split(&whole.to_bytes()).unwrap();
    assert!(parts.len() > 8);
    for (engine, api) in ENGINES.into_iter().zip([Some("x".into()), None, None]) {
        let (mut pack, mut request, mut fetched) =
            (PartialPack::new(&head).unwrap(), request("w7 v12 m3", engine), 0);
        (request.api, request.k, request.explain) = (api, 2, true);
        let reply = loop {
            match pack.find(&request).unwrap() {
                Answer::Reply(reply) => break reply,
                Answer::Needs(needed) => {
                    fetched += needed.len();
                    needed.iter().for_each(|&part| pack.add(&parts[part]).unwrap());
                }
            }
        };
        assert_eq!(reply, whole.find(&request).unwrap());
        assert!(fetched < parts.len());
    }
    let (_, foreign) = split(&pack().to_bytes()).unwrap();
    assert_eq!(PartialPack::new(&head).unwrap().add(&foreign[0]), Err(Error::OtherPack("part")));
}
