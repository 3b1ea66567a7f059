//! The engines that use the network, on the shipped weights.
#![cfg(feature = "cpu")]

use pollster::block_on;
use showtell::{
    Backend, FormatError,
    fill::{
        BeamEntry, Engine, Error, Example, Fate, Network, Program, Reason, Reply, Request,
        shipped_weights,
        training::{Generator, GeneratorSettings, Model, Settings, Variant, Vocabulary, Weights},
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
    let explanation = answer(&request).explanation.unwrap();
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
    let settings = GeneratorSettings { max_expressions: 2, max_length: 20, paper_share: 1.0 };
    let (mut generator, network, mut finished) =
        (Generator::new(&settings, 99), shipped(Engine::Auto), 0);
    for task in (0..20).map(|_| generator.task(3)) {
        let beam = block_on(network.fill(&request(Engine::DpBeam, task.examples.clone(), "")))
            .unwrap()
            .explanation
            .unwrap()
            .beam;
        for (step, own) in beam.iter().enumerate() {
            for last in own.entries.iter().filter(|entry| entry.fate == Fate::Finished) {
                let mut path = vec![last];
                beam[..step]
                    .iter()
                    .rev()
                    .for_each(|before| path.insert(0, &before.entries[path[0].parent.unwrap()]));
                let program = Program::from_tokens(
                    &path.iter().map(|entry| &entry.token).collect::<Vec<_>>(),
                )
                .unwrap();
                assert!(
                    task.examples
                        .iter()
                        .all(|e| program.run(&e.inputs).as_ref() == Some(&e.output))
                );
                finished += 1;
            }
        }
    }
    assert!(finished > 0);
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
