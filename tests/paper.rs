//! The RobustFill paper's language, against the sound rows of its supplement's Figures 4 to 6.
#![cfg(feature = "fill")]

use showtell::fill::{
    Program,
    training::{Generator, GeneratorSettings},
};

/// `tokens` are parted by spaces.
fn check(tokens: &str, rows: &[(&str, &str)]) {
    let tokens: Vec<&str> = tokens.split_whitespace().collect();
    let program = Program::from_tokens(&tokens).unwrap();
    assert_eq!(program.tokens(), [tokens]);
    for (input, output) in rows {
        assert_eq!(program.run(&[input]).as_deref(), Some(*output), "{program}");
    }
}

#[test]
fn figure_4() {
    check(
        "GetToken_Alphanum_3 | GetFrom_Colon | GetFirst_Char_4 EOS",
        &[
            ("Ud 9:25,JV3 Obb", "2525,JV3 ObbUd92"),
            ("zLny xmHg 8:43 A44q", "843 A44qzLny"),
            ("A6 g45P 10:63 Jf", "1063 JfA6g4"),
            ("cuL.zF.dDX,12:31", "dDX31cuLz"),
            ("ZiG OE bj3u 7:11", "bj3u11ZiGO"),
        ],
    );
    check(
        "GetToken_Word_-1 GetSpan Word 1 Start LeftParen 5 Start | GetToken_Number_-5 | GetAll_PropCase
         | SubStr -24 -14 | GetToken_Alphanum_-2 EOS",
        &[("4 Kw ( )SrK (11 (3 CHA xVf )4 )8 Qagimg ) ( )(vs", "Qagimg4Kw Sr Vf QagimgVf )4 )8 QaQagimg")],
    );
    check(
        "GetToken_AllCaps_-2 GetSpan AllCaps 1 Start AllCaps 5 Start EOS",
        &[
            ("YDXJZ @ZYUD Wc-YKT GTIL BNX", "W"),
            ("JUGRB.MPKA.MTHV,tEcZT-GZJ.MFT", "MTHV"),
            ("VXO.OMQDK.JC-OAR,HZGH-DJKC", "JC"),
            ("HCUD-WDOC,RTTRQ-KVETK-whx-DIKDI", "RTTRQ"),
            ("JFNB.Avj,ODZBT-XHV,KYB @,RHVVW", "ODZBT"),
        ],
    );
    check(
        "SubStr -20 -8 | GetToken_AllCaps_-3 | SubStr 11 19 | GetToken_Alphanum_-5 EOS",
        &[
            ("BHP-euSZ,yy,44-CRCUC,ONFZA.mgOJ.Hwm", "CRCUC,ONFZA.mONFZAy,44-CRCU44"),
            ("NGM-8nay,xrL.GmOc.PFLH,CMFEX-JPFA,iIcj,329", ",CMFEX-JPFA,iCMFEXrL.GmOc.PPFLH"),
            ("OHHS NNDQ XKQRN KDL 8Ucj dUqh Cpk Kafj", "L 8Ucj dUqh CUXKQRN KDLKDL"),
        ],
    );
}

#[test]
fn figure_5() {
    check(
        "GetSpan LeftBracket 1 Start Number 1 End | Const(]) EOS",
        &[("[CPT-101", "[CPT-101]"), ("[CPT-11]", "[CPT-11]"), ("[CPT-1011]", "[CPT-1011]")],
    );
    check(
        "Replace_Space_Comma GetSpan PropCase 1 Start PropCase 4 End | Const(.) | GetToken_PropCase_-1 EOS",
        &[
            ("Jacob Ethan James Alexander Michael", "Jacob,Ethan,James,Alexander.Michael"),
            ("Earth Fire Wind Water Sun", "Earth,Fire,Wind,Water.Sun"),
            ("Tom Mickey Minnie Donald Daffy", "Tom,Mickey,Minnie,Donald.Daffy"),
        ],
    );
    check("GetAll_PropCase EOS", &[("Emma Anders", "Emma Anders"), ("Isabella", "Isabella")]);
    check(
        "GetToken_PropCase_1 | Const(.) | GetToken_Char_1 GetToken_PropCase_-1 | Const(@) EOS",
        &[
            ("Mason Smith", "Mason.S@"),
            ("Lucas Janckle", "Lucas.J@"),
            ("Harper Underwood", "Harper.U@"),
        ],
    );
}

/// These are the paper's wrong predictions, so the rows hold what its programs give.
#[test]
fn figure_6() {
    check(
        "GetFirst_Digit_2 | Const(.) | GetToken_Number_2 | Const(.) | GetToken_Number_3 | Const(.)
         | GetToken_Alphanum_-1 EOS",
        &[
            ("+32-2-704-33", "32.2.704.33"),
            ("+90-212-326 5264", "90.212.326.5264"),
            ("+386 1 5800 839", "38.1.5800.839"),
            ("+1 617 225 2121", "16.617.225.2121"),
        ],
    );
    check(
        "GetFirst_Char_1 | Const(.) | GetFirst_Char_1 GetToken_PropCase_4 | Const(.) EOS",
        &[
            ("Milk 4, Yoghurt 12, Juice 2 Lassi 5", "M.L."),
            ("Alpha 10 Beta 20 Charlie 40 60 Epsilon", "A.E."),
            ("10 Apple 2 Oranges 13 Bananas 40 Pears", "1.P."),
        ],
    );
    check(
        "Replace_Space_Dash GetSpan Alphanum 1 Start PropCase 1 End EOS",
        &[("212 2nd Avenue", "212-2nd-Avenue"), ("223 1stAvenue", "223-1stAvenue")],
    );
}

#[test]
fn the_operators_that_the_figures_leave_out() {
    check("GetUpto_Comma | ToCase_AllCaps GetToken_Lower_1 EOS", &[("Ab,cd,e", "Ab,B")]);
    check("ToCase_Proper Trim | Const(/) | ToCase_Lower EOS", &[(" éA bC ", "Éa Bc/ éa bc ")]);
    check("SubStr -1 -1 | GetToken_Digit_-2 EOS", &[("12 e\u{301}", "e\u{301}1")]);
}

#[test]
fn tokens_outside_the_grammar_spell_nothing() {
    for tokens in [
        "",
        "EOS",
        "Trim",
        "Trim Trim Trim Trim EOS",
        "SubStr 1 EOS",
        "Trim | EOS",
        "Trim Const(a) EOS",
        "Nope EOS",
    ] {
        assert_eq!(
            Program::from_tokens(&tokens.split_whitespace().collect::<Vec<_>>()),
            None,
            "{tokens}"
        );
    }
}

#[test]
fn generated_tasks_keep_to_their_settings_and_survive_the_token_form() {
    let settings = GeneratorSettings { max_expressions: 10, max_length: 100, paper_share: 1.0 };
    let mut generator = Generator::new(&settings, 7);
    let mut longest = 0;
    for task in (0..150).map(|_| generator.task(4)) {
        let tokens = task.program.tokens().concat();
        longest = longest.max(1 + tokens.iter().filter(|token| *token == "|").count());
        assert_eq!(Program::from_tokens(&tokens).as_ref(), Some(&task.program));
        for example in &task.examples {
            assert_eq!(task.program.run(&example.inputs).as_ref(), Some(&example.output));
            assert!((1..=100).contains(&example.output.len()) && example.inputs[0].len() <= 100);
        }
    }
    assert!((8..=10).contains(&longest), "{longest}");
}

#[test]
fn every_operator_is_sampled_and_can_be_read() {
    let settings = GeneratorSettings { max_expressions: 2, max_length: 40, paper_share: 0.0 };
    let (mut generator, vocabulary) = (Generator::new(&settings, 7), Generator::vocabulary());
    let programs: Vec<Program> = (0..2500).map(|_| generator.task(1).program).collect();
    let text: String = programs.iter().map(Program::to_string).collect();
    for word in [
        "take(",
        "span(",
        "through(",
        "after(",
        "join(first",
        "each(",
        "number(",
        "date(",
        "lookup(",
        "trim()",
        "tidy_spaces()",
        "replace(",
        "drop_accents()",
        "upper()",
        "pad_left(",
        "round",
        "range(",
        "or(",
        "match of",
        "input2",
    ] {
        assert!(text.contains(word), "{word}");
    }
    let known = programs
        .iter()
        .filter(|p| p.tokens().concat().iter().all(|token| vocabulary.contains(token)));
    assert!(known.count() >= 2490);
}
