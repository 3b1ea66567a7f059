//! The engines that use the network, on the shipped weights.
#![cfg(feature = "cpu")]

use pollster::block_on;
use showtell::{
    Backend, FormatError,
    fill::{
        BeamEntry, Engine, Error, Example, Fate, Network, Program, Reason, Reply, Request,
        shipped_weights,
        training::{
            Generator, GeneratorSettings, Model, Opinion, Settings, Variant, Vocabulary, Weights,
        },
    },
    training::{Precision, open},
};

fn load(weights: &[u8]) -> Result<Network, Error> {
    block_on(Network::load(weights, Backend::Cpu))
}

fn shipped(engine: Engine) -> Network {
    load(shipped_weights(engine)).unwrap()
}

fn request(engine: Engine, examples: Vec<Example>, row: &str) -> Request {
    let mut request = Request::new(examples, vec![vec![row.into()]]);
    (request.engine, request.explain) = (engine, true);
    request
}

fn answer(request: &Request) -> Reply {
    block_on(shipped(request.engine).fill(request)).unwrap()
}

fn shouted() -> Vec<Example> {
    vec![
        Example::new(["ab cd"], "AB CD"),
        Example::new(["x7 yz!"], "X7 YZ!"),
        Example::new(["Hi, you"], "HI, YOU"),
    ]
}

#[test]
fn auto_scores_the_candidates_and_shows_its_attention() {
    let examples =
        vec![Example::new(["Zoë Li", "4"], "Li 4"), Example::new(["Al Bundy", "17"], "Bundy 17")];
    let mut request = request(Engine::Auto, examples, "");
    request.rows = vec![vec!["Jo Ann Day".into(), "2".into()]];
    let mut weights = Weights::from_bytes(shipped_weights(Engine::Auto)).unwrap();
    weights.trust.with_more = Opinion { likelihood: 0.5, verdict: 0.5 };
    let network = load(&weights.to_bytes()).unwrap();
    let explanation = block_on(network.fill(&request)).unwrap().explanation.unwrap();
    let (best, attention) = (&explanation.candidates[0], explanation.attention.unwrap());
    assert!(explanation.candidates.iter().any(|c| c.network.is_some_and(|score| score != 0.0)));
    for candidate in &explanation.candidates {
        let sum = candidate.prior.unwrap() + candidate.network.unwrap_or(0.0);
        assert!((candidate.cost - sum).abs() < 1e-3);
    }
    assert_eq!(attention.tokens, best.tokens[0]);
    assert_eq!(attention.examples[0].input.characters.concat(), "Zoë Li\t4");
    for heatmap in attention.examples.iter().flat_map(|example| [&example.input, &example.output]) {
        assert_eq!(heatmap.weights.len(), attention.tokens.len());
        // So padding got no attention.
        assert!(heatmap.weights.iter().all(|row| (row.iter().sum::<f32>() - 1.0).abs() < 1e-3));
    }
}

#[test]
fn the_judge_sees_what_the_rivals_write_on_the_rows() {
    let mut weights = Weights::from_bytes(shipped_weights(Engine::Auto)).unwrap();
    let gap = |weights: &Weights, row: &str| {
        let request = request(Engine::Auto, vec![Example::new(["Ada Byron"], "Byron")], row);
        let reply = block_on(load(&weights.to_bytes()).unwrap().fill(&request)).unwrap();
        let candidates = reply.explanation.unwrap().candidates;
        let say =
            |pattern: &str| candidates.iter().find(|own| own.program.contains(pattern))?.network;
        say("last").unwrap() - say("second").or(say("2nd")).unwrap()
    };
    weights.trust.with_one_example = Opinion { likelihood: 0.0, verdict: 1.0 };
    assert_ne!(gap(&weights, "Jo Ann Day"), gap(&weights, "Al Lee Fox"));
    weights.trust.ignores_rows = true;
    assert_eq!(gap(&weights, "Jo Ann Day"), gap(&weights, "Al Lee Fox"));
}

#[test]
fn the_network_may_change_the_answer_but_silences_no_dispute() {
    let example = Example::new(["Ada Lovelace"], "Ada");
    let mut request = request(Engine::Auto, vec![example], "Jo-Ann Day");
    let mut weights = Weights::from_bytes(shipped_weights(Engine::Auto)).unwrap();
    // So much trust, either way, leaves the network in no doubt.
    let replies = [100.0, -100.0].map(|verdict| {
        weights.trust.with_one_example = Opinion { likelihood: 0.0, verdict };
        block_on(load(&weights.to_bytes()).unwrap().fill(&request)).unwrap()
    });
    request.engine = Engine::Prior;
    assert_eq!(answer(&request).doubts[0].reason, Reason::Disputed);
    assert_ne!(replies[0].outputs, replies[1].outputs);
    for reply in replies {
        assert!(reply.explanation.unwrap().candidates[0].probability > 0.95);
        assert_eq!(reply.doubts[0].reason, Reason::Disputed);
    }
}

#[test]
fn the_order_of_many_examples_changes_no_opinion() {
    let names = ["Ada Byron", "Al Fox", "Grace Hopper", "Bo Li", "Edith Clarke", "Mary Kenner"];
    let examples = names.map(|name| Example::new([name], name.split_once(' ').unwrap().1));
    let mut request = request(Engine::Auto, examples.into(), "Jo Ann Day");
    let mut weights = Weights::from_bytes(shipped_weights(Engine::Auto)).unwrap();
    weights.trust.with_more = Opinion { likelihood: 0.5, verdict: 0.5 };
    let network = load(&weights.to_bytes()).unwrap();
    let opinions = |request: &Request| -> Vec<_> {
        let explanation = block_on(network.fill(request)).unwrap().explanation.unwrap();
        explanation.candidates.iter().filter_map(|candidate| candidate.network).collect()
    };
    let given = opinions(&request);
    request.examples.reverse();
    assert!(given.len() > 1);
    assert_eq!(opinions(&request), given);
}

#[test]
fn both_beams_find_an_easy_program_unaided() {
    for engine in [Engine::Beam, Engine::DpBeam] {
        let reply = answer(&request(engine, shouted(), "go on"));
        assert_eq!((reply.engine, reply.outputs[0].as_deref()), (engine, Some("GO ON")));
        let pruned = entries(&reply).any(|entry| entry.fate == Fate::Pruned);
        assert_eq!(pruned, engine == Engine::DpBeam);
    }
}

fn entries(reply: &Reply) -> impl Iterator<Item = &BeamEntry> {
    reply.explanation.iter().flat_map(|own| &own.beam).flat_map(|step| &step.entries)
}

#[test]
fn a_beam_keeps_to_a_prefix_and_to_its_bans() {
    let mut request = request(Engine::DpBeam, surnames(), "Mary Lucy Cartwright");
    let first =
        |reply: &Reply| reply.explanation.as_ref().unwrap().candidates[0].tokens[0][0].clone();
    let free = first(&answer(&request));
    request.banned = vec![free.clone()];
    let reply = answer(&request);
    assert_ne!(first(&reply), free);
    assert!(entries(&reply).all(|entry| entry.why.is_some() == (entry.fate == Fate::Pruned)));
    let why = entries(&reply).find(|entry| entry.token == free).unwrap().why.as_deref();
    assert_eq!(why, Some("the token is banned"));

    request.prefix = vec!["GetToken_Word_1".into(), "EOS".into()];
    let reply = answer(&request);
    let why = entries(&reply).last().unwrap().why.as_deref();
    assert_eq!(why, Some(r#"it writes "Ada" where example 1 has "Byron" left"#));
    let error = |request: &Request| block_on(shipped(Engine::DpBeam).fill(request)).unwrap_err();
    request.prefix.push("EOS".into());
    assert_eq!(error(&request), Error::BadPrefix("EOS".into()));
    request.prefix = vec!["Nonsense".into()];
    assert_eq!(error(&request), Error::UnknownToken("Nonsense".into()));
}

#[test]
fn attention_is_over_whole_characters_and_the_examples_share_the_pooling() {
    let examples =
        vec![Example::new(["👩‍🔬 Zoe\u{308}"], "Zoe\u{308}"), Example::new(["Al Bundy"], "Bundy")];
    let attention =
        answer(&request(Engine::Auto, examples, "Jo Day")).explanation.unwrap().attention.unwrap();
    let [first, second] = &attention.examples[..] else { panic!("two examples were given") };
    assert_eq!(first.encoding.characters, ["👩‍🔬", " ", "Z", "o", "e\u{308}", ""]);
    assert_eq!(first.encoding.weights.len(), first.output.characters.len());
    for row in first.encoding.weights.iter().chain(&first.input.weights) {
        assert!((row.iter().sum::<f32>() - 1.0).abs() < 1e-3);
    }
    assert_eq!(first.pooling.len(), attention.tokens.len());
    assert_ne!(first.pooling, second.pooling);
    assert!(first.pooling.iter().zip(&second.pooling).all(|(a, b)| (a + b - 1.0).abs() < 1e-3));
}

fn surnames() -> Vec<Example> {
    ["Ada Byron", "Alan Turing", "Grace Hopper", "Edsger Dijkstra"]
        .map(|name| Example::new([name], name.split_once(' ').unwrap().1))
        .into()
}

#[test]
fn the_plain_beam_takes_the_nearest_program_where_an_example_has_a_typo() {
    let mut examples = surnames();
    examples[2].output = "Hoper".into();
    let reply = answer(&request(Engine::Beam, examples.clone(), "Karen Jones"));
    assert_eq!((reply.outputs[0].as_deref(), &reply.suspects[..]), (Some("Jones"), &[2][..]));
    assert_eq!(answer(&request(Engine::DpBeam, examples, "Karen Jones")).program, None);
}

#[test]
fn induction_writes_each_row_alone_and_leaves_what_it_cannot_read() {
    let capitals = ["Ada Byron", "Alan Turing", "Grace Hopper"]
        .map(|name| Example::new([name], name.to_uppercase()));
    let mut request = request(Engine::Induction, capitals.into(), "Karen Jones");
    request.rows.extend(["Zoë Baird", " ", "Tony Hoare"].map(|row| vec![row.into()]));
    let reply = answer(&request);
    assert_eq!(reply.outputs, [Some("KAREN JONES".into()), None, None, Some("TONY HOARE".into())]);
    assert!(reply.program.is_none() && reply.saved.is_none());
    assert!(reply.doubts.iter().any(|doubt| doubt.reason == Reason::Unfilled && doubt.rows == [1]));
    let attention = reply.explanation.unwrap().attention.unwrap();
    assert_eq!(attention.examples[0].input.characters.concat(), "Karen Jones");
}

#[test]
fn weights_refuse_the_engine_of_the_other_network() {
    for (weights, engine) in [(Engine::Auto, Engine::Induction), (Engine::Induction, Engine::Beam)]
    {
        let reply = block_on(shipped(weights).fill(&request(engine, surnames(), "a b")));
        assert_eq!(reply.unwrap_err(), Error::WrongNetwork(engine));
    }
}

#[test]
fn an_untrained_network_leaves_the_priors_answer() {
    let settings = Settings { variant: Variant::AttentionB, hidden: 8, embedding: 4 };
    let vocabulary = Vocabulary(Generator::vocabulary());
    let device = block_on(open(Backend::Cpu)).unwrap().device;
    let model = Model::new(&settings, vocabulary.0.len(), &device);
    let weights = block_on(Weights::new(&model, &settings, &vocabulary, Precision::Half)).unwrap();
    let network = load(&weights.to_bytes()).unwrap();
    let request = request(Engine::Auto, surnames()[..1].into(), "Jo Ann van Day");
    let reply = block_on(network.fill(&request)).unwrap();
    assert_eq!(reply.program, showtell::fill::fill(&request).unwrap().program);
    let candidates = reply.explanation.unwrap().candidates;
    assert!(candidates.len() > 1 && candidates.iter().all(|c| c.network.is_none()));
}

#[test]
fn dp_beam_finishes_only_programs_that_fit() {
    let settings = GeneratorSettings { max_expressions: 2, max_length: 20, paper_share: 0.5 };
    let (mut generator, network, mut finished) =
        (Generator::new(&settings, 99), shipped(Engine::Auto), 0);
    for task in (0..20).map(|_| generator.task(3)) {
        let mut request = request(Engine::DpBeam, task.examples.clone(), "");
        request.names = ["A", "B", "C", "D"].map(String::from).into();
        let reply = block_on(network.fill(&request)).unwrap();
        let candidates = &reply.explanation.as_ref().unwrap().candidates;
        // None was finished and then dropped for missing an example.
        assert_eq!(
            entries(&reply).filter(|own| own.fate == Fate::Finished).count(),
            candidates.len()
        );
        for candidate in candidates {
            let program = Program::parse(&candidate.program, &request.names).unwrap();
            assert!(
                task.examples.iter().all(|e| program.run(&e.inputs).as_ref() == Some(&e.output))
            );
            finished += 1;
        }
    }
    assert!(finished > 0);
}

#[test]
fn the_examples_fill_the_holes_in_what_a_beam_writes() {
    let network = shipped(Engine::Auto);
    let tasks: [&[(&str, &str)]; 4] = [
        &[
            ("2021-03-14", "14 March 2021"),
            ("1999-12-25", "25 December 1999"),
            ("2030-07-19", "19 July 2030"),
        ],
        &[("12.31", "12.5"), ("7.9", "8.0"), ("101.62", "101.5"), ("3.4", "3.5")],
        &[("7", "007"), ("42", "042"), ("5", "005")],
        &[("ab cd", "cd €"), ("x yz", "yz €"), ("one two", "two €")],
    ];
    // The network has seen few constants outside ASCII, so only the pruning finds the last one.
    let plain = tasks[..3].iter().map(|&rows| (rows, Engine::Beam));
    for (rows, engine) in plain.chain(tasks.map(|rows| (rows, Engine::DpBeam))) {
        let ((asked, meant), shown) = rows.split_last().unwrap();
        let examples = shown.iter().map(|&(input, output)| Example::new([input], output)).collect();
        let mut request = request(engine, examples, asked);
        request.beam = 50;
        let reply = block_on(network.fill(&request)).unwrap();
        assert_eq!(reply.outputs[0].as_deref(), Some(*meant), "{engine}");
        let tokens = &reply.explanation.unwrap().candidates[0].tokens[0];
        // A sketch can be forced, as any other prefix can.
        request.prefix = tokens.clone();
        assert_eq!(block_on(network.fill(&request)).unwrap().outputs, reply.outputs);
    }
}

#[test]
fn an_example_that_the_network_does_not_see_still_fills_a_hole() {
    let rows =
        [("12.1", "12.0"), ("7.9", "8.0"), ("101.05", "101.0"), ("3.95", "4.0"), ("5.45", "5.5")];
    let examples = rows.map(|(input, output)| Example::new([input], output));
    let mut request = request(Engine::Beam, examples.into(), "9.6");
    request.beam = 50;
    let reply = answer(&request);
    assert_eq!((reply.outputs[0].as_deref(), &reply.suspects[..]), (Some("9.5"), &[][..]));
}

#[test]
fn the_shipped_network_has_every_token_of_the_language() {
    let weights = Weights::from_bytes(shipped_weights(Engine::Auto)).unwrap();
    assert!(weights.vocabulary.0 == Generator::vocabulary());
    for line in include_str!("../trainer/tasks/computing.jsonl").lines().step_by(3) {
        let task: serde_json::Value = serde_json::from_str(line).unwrap();
        let rows: Vec<Example> = serde_json::from_value(task["rows"].clone()).unwrap();
        let request = request(Engine::Prior, rows.into_iter().take(3).collect(), "");
        let candidates = showtell::fill::fill(&request).unwrap().explanation.unwrap().candidates;
        for token in candidates.iter().flat_map(|candidate| candidate.tokens.concat()) {
            assert!(weights.vocabulary.number(&token).is_some(), "{token}");
        }
    }
}

#[test]
fn the_decoder_looks_at_what_a_piece_reads() {
    let reply = answer(&request(Engine::Auto, surnames(), "Karen Jones"));
    let input = &reply.explanation.unwrap().attention.unwrap().examples[0].input;
    let on_surname: f32 = input.weights[0]["Ada ".len().."Ada Byron".len()].iter().sum();
    assert!(on_surname > 0.8, "{:?}", input.weights[0]);
}

#[test]
fn a_search_can_be_cancelled_between_steps() {
    let (network, mut steps) = (shipped(Engine::Auto), 0);
    let proceed = async || {
        steps += 1;
        steps < 2
    };
    assert_eq!(
        block_on(network.fill_while(&request(Engine::Beam, shouted(), "a"), proceed)).unwrap_err(),
        Error::Cancelled
    );
    assert_eq!(steps, 2);
}

#[test]
fn damaged_weights_are_refused() {
    let error = |bytes: &[u8]| load(bytes).err().unwrap();
    let mut flipped = shipped_weights(Engine::Auto).to_vec();
    flipped[50_000] ^= 1;
    assert_eq!(error(&flipped), FormatError::Damaged("weights").into());
    assert_eq!(
        error(&shipped_weights(Engine::Auto)[..1000]),
        FormatError::Damaged("weights").into()
    );
    assert_eq!(error(b"<!doctype html>"), FormatError::Foreign("weights").into());
}

/// Loading includes the known answer, so this also holds the network's arithmetic still.
#[test]
fn weights_of_version_1_open() {
    assert!(load(include_bytes!("fixtures/tiny-1.weights")).is_ok());
}
