//! Every feature, with the weight that fitting starts from.

use super::Role;

macro_rules! features {
    ($($role:ident { $($(#[$doc:meta])* $name:ident = $start:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature { $($($(#[$doc])* $name,)*)* }

        impl Feature {
            pub const ALL: &[Self] = &[$($(Self::$name,)*)*];

            pub fn name(self) -> &'static str {
                match self { $($(Self::$name => stringify!($name),)*)* }
            }
            pub fn role(self) -> Role {
                match self { $($(Self::$name => Role::$role,)*)* }
            }
            pub fn start(self) -> f32 {
                match self { $($(Self::$name => $start,)*)* }
            }
        }
    };
}

features! {
    // How a program is put together.
    Part {
        /// An expression that reads the row.
        Expression = 1.4,
        Constant = 1.0,
        /// A step that selects from a part of a cell, or converts one.
        Nesting = 0.4,
        /// A text to write where an expression fails.
        Fallback = 3.0,
        Branch = 3.5,
        /// A branch that writes nothing.
        BlankBranch = 1.0,
        /// A program that reads no input.
        IgnoresInputs = 5.0,
        /// Two pieces meet inside a word, a number, a run of capitals or a character.
        JoinInWord = 2.5,
        JoinInNumber = 2.0,
        JoinInCapitals = 0.5,
        JoinInCharacter = 20.0,
        /// A constant finishes a word that a piece began.
        ConstantEndsWord = 2.5,
        /// A word or number of a constant that the inputs could have supplied, over the examples.
        Uncopied = 6.0,
    }
    // Text that a program spells out: each run, and each character of it.
    Part {
        SpelledZeros = 1.5,
        SpelledZero = 0.8,
        SpelledNumber = 1.5,
        SpelledDigit = 2.0,
        SpelledWord = 1.0,
        SpelledLetter = 0.8,
        SpelledMarks = 0.3,
        SpelledMark = 0.1,
    }
    // Patterns, and which match is meant.
    Part {
        PatternDecimal = 0.75,
        PatternName = 0.75,
        PatternDigitRun = 0.8,
        PatternLetterRun = 0.8,
        PatternChunk = 0.8,
        PatternAlphanumeric = 0.9,
        PatternCapitals = 1.4,
        PatternCapitalised = 1.4,
        PatternHump = 1.6,
        PatternLower = 2.0,
        PatternCapital = 2.0,
        PatternCharacter = 2.3,
        /// A word that most rows share.
        PatternLabel = 1.3,
        PatternDelimiter = 0.55,
        PatternField = 0.7,
        PatternSpacedField = 1.1,
        DelimiterLength = 0.05,
        PatternCountedShape = 1.3,
        PatternOpenShape = 1.5,
        /// An e-mail address or a URL.
        PatternAddress = 0.3,
        PatternAcronym = 1.6,
        PatternScript = 0.9,
        PatternRegex = 1.8,
        StepsFromStart = 0.42,
        FromEnd = 0.1,
        StepsFromEnd = 0.6,
    }
    // Selecting.
    Part {
        Take = 0.8,
        Span = 0.9,
        /// An end of a span that is an end of the text.
        SpanEdge = 0.2,
        /// A place that is marked by a type of token, and not by a delimiter.
        VagueAnchor = 0.4,
        Through = 1.2,
        AfterLast = 1.05,
        FirstCharacter = 1.4,
        FirstCharacters = 2.0,
        LastCharacters = 2.2,
        DropsCharacters = 2.5,
        CharactersFromStart = 3.1,
        CharactersFromEnd = 3.3,
        CharactersFromBothEnds = 5.0,
        /// A position that happens to be where a word ends.
        PositionAtWordEdge = 0.4,
        Shortens = 3.2,
        DropsAffix = 2.0,
        DropsRun = 2.8,
        DropsKnownWord = 1.8,
        TakesHost = 1.6,
        TakesDomain = 1.9,
        /// With no `://` or `www.`, it may be a file's name or a person's.
        BareAddress = 0.8,
        TakesValueOfKey = 1.7,
        /// The log of the furthest position.
        FarPosition = 0.25,
        /// Positions cut into one word and go on past another's edge, which is mostly coincidence.
        RaggedCut = 1.5,
    }
    // Converting and rewriting text.
    Part {
        JoinFirst = 3.5,
        JoinAll = 3.7,
        Loop = 3.5,
        /// Two of a thing are weak grounds for a loop.
        LoopOverTwo = 1.5,
        Table = 4.0,
        TableEntry = 1.5,
        Labels = 3.0,
        Keyword = 3.0,
        KeywordLikeLabel = 1.2,
        Dictionary = 3.5,
        DictionaryEntry = 2.0,
        KeepsDigits = 2.0,
        KeepsCharacters = 2.8,
        Decodes = 1.2,
        /// Decoding before cutting would let an encoded `&` end a value.
        DecodesWholeQuery = 1.0,
        Encodes = 2.0,
        SplitsWords = 3.0,
        JoinsAsIdentifier = 2.6,
        HeadlineCase = 1.3,
        KeepsSmallWords = 1.0,
        ReplacesPattern = 3.2,
        ReadsLedgerSigns = 0.3,
        TranslatesNames = 1.0,
        UnusualNameForm = 0.7,
        Trims = 0.5,
        TidiesSpaces = 1.2,
        Replaces = 2.0,
        ReplacesWord = 1.5,
        DropsAccents = 1.2,
        UpperCase = 1.0,
        LowerCase = 1.0,
        TitleCase = 1.1,
        SentenceCase = 1.6,
        PadsZeros = 1.8,
        PadsSpaces = 3.0,
        PadsOther = 4.0,
    }
    // Reading, rounding and writing a number.
    Part {
        ReformatsNumber = 2.4,
        ReadsDecimalComma = 0.8,
        /// By a hundred, or by a power of a thousand.
        CommonScale = 2.2,
        OtherScale = 3.2,
        Rounds = 0.9,
        /// To a power of ten that is not the last place written.
        StepOfOne = 0.6,
        StepOfFive = 1.0,
        StepOfQuarter = 1.7,
        OtherStep = 2.4,
        Truncates = 1.0,
        RoundsOneWay = 1.2,
        OffsetOfOne = 0.8,
        OtherOffset = 2.5,
        NumberRange = 1.0,
        OddRangeSeparator = 2.0,
        /// One decimal is insisted on when rounding to tenths, and seldom otherwise.
        LoneDecimal = 0.2,
        /// It insists on three decimals or more, and lets a longer number keep its own.
        UnroundedPlaces = 1.0,
        ChangesDecimalMark = 0.6,
        WritesCurrency = 0.9,
        WritesWidth = 0.9,
        WritesGroups = 0.5,
        WritesDecimalComma = 0.6,
        WritesNoDecimals = 0.2,
        WritesDecimals = 0.1,
        WritesSpaceFill = 1.0,
    }
    // Reading, rounding and writing a date.
    Part {
        ReformatsDate = 1.6,
        /// Times the rarity of the layouts that are read.
        RareLayout = 1.0,
        /// More rows bear out the other order of day and month.
        AgainstColumnOrder = 3.0,
        OtherCentury = 2.0,
        RoundsTime = 1.5,
        /// Times the rarity of the step.
        RareTimeStep = 1.0,
        RoundsTimeOtherThanDown = 0.4,
        TimeOffset = 1.6,
        /// A range that ends before the next begins.
        ShortTimeRange = 0.8,
        /// A duration that is written as a clock would start again after a day.
        DurationAsClock = 1.5,
        /// A word between two fields, and one that should have been a field itself.
        WordInLayout = 0.8,
        NameInLayout = 6.0,
        WritesYear = 0.3,
        WritesShortYear = 1.3,
        WritesQuarter = 3.2,
        WritesMonth = 0.5,
        WritesPaddedMonth = 0.4,
        WritesShortMonthName = 0.3,
        WritesMonthName = 0.35,
        WritesNameInCapitals = 0.85,
        WritesDay = 0.45,
        WritesPaddedDay = 0.45,
        WritesOrdinalDay = 0.6,
        WritesWeekdayName = 0.4,
        WritesWeekdayNumber = 2.8,
        WritesNthWeekday = 2.4,
        WritesDayOfYear = 2.1,
        WritesWeek = 1.8,
        WritesPaddedWeek = 1.7,
        WritesWeekYear = 0.9,
        WritesHour = 0.45,
        WritesPaddedHour = 0.4,
        WritesHourOfTwelve = 0.4,
        WritesPaddedHourOfTwelve = 0.7,
        WritesMeridiem = 0.1,
        WritesPaddedMinute = 0.3,
        WritesMinute = 0.9,
        WritesPaddedSecond = 0.35,
        WritesSecond = 1.0,
        WritesTotalHours = 1.3,
        WritesOtherTotal = 1.5,
        WritesOtherField = 3.0,
        /// Only one of day and month has a leading zero.
        MixedDatePadding = 1.0,
        PaddedDayByName = 0.2,
        /// A date that starts with its year goes on to the month.
        DayBetweenYearAndMonth = 3.0,
        DayOfYearWithMonth = 3.0,
        /// Two fields touch, and one has no fixed width.
        FieldsRunOn = 2.0,
        /// An hour of twelve with no AM or PM, or the reverse.
        HalfClock = 1.5,
        MeridiemOnFullClock = 2.0,
        PlainHourInPaddedDate = 0.6,
        PaddedHourInPlainDate = 0.3,
        PlainSecondAfterPaddedMinute = 1.0,
        MinuteBeforeHour = 3.0,
        TotalInDate = 3.0,
        WritesUnreadSecond = 0.8,
        WeekWithCalendarYear = 1.0,
        SkipsMinute = 2.0,
        /// On its own, a part is a number rather than a clock's two digits.
        LonePaddedField = 0.7,
        RepeatedField = 3.0,
    }
    // Computing with numbers.
    Part {
        ReadsNumber = 0.8,
        /// It stands in a date, a time or a range.
        ReadsJoinedNumber = 1.2,
        /// A number whose unit may differ by row.
        ReadsAmount = 1.8,
        TotalsAmounts = 0.2,
        AmountInOtherUnit = 0.7,
        ReadsFraction = 1.6,
        ReadsScientific = 1.0,
        OtherBase = 2.6,
        /// Its numerals could be decimal ones.
        BaseLooksDecimal = 2.5,
        RomanNumeral = 2.0,
        Adds = 1.6,
        Subtracts = 1.6,
        Multiplies = 1.4,
        Divides = 1.7,
        /// The same number is read twice.
        ReusesNumber = 0.5,
        NumberConstant = 1.2,
        /// Each significant digit of a constant that is no power of ten.
        ConstantDigit = 1.7,
        ConstantScale = 0.4,
        /// Another constant than the simplest that the examples allow.
        LooseConstant = 0.7,
        DividesByFraction = 1.5,
        ConvertsUnits = 2.2,
        /// Each of the two units that the examples do not name.
        UnnamedUnit = 1.3,
        RareUnit = 0.3,
        RoundsResult = 0.9,
        RoundsResultOneWay = 2.2,
        /// It changes no example.
        IdleRounding = 3.0,
        SignificantDigits = 2.2,
        TakesRemainder = 0.8,
        /// A discount for a piece whose number another piece has computed too.
        SharedFormula = 3.0,
        DropsSign = 1.8,
        WritesResult = 1.0,
        MaskRounds = 0.2,
        WritesStyle = 1.2,
        Abbreviates = 3.0,
        AbbreviatesOtherwise = 0.4,
        WritesFraction = 3.0,
        WritesScientific = 2.2,
        Band = 2.2,
        /// One that a single example is in.
        LoneBand = 1.5,
        /// The mean number of significant digits in the limits.
        UnroundBands = 0.6,
    }
    // Computing with time.
    Part {
        ReadsMoment = 1.0,
        ReadsOffset = 0.3,
        Timestamp = 1.6,
        UnitOfTime = 0.7,
        RareUnitOfTime = 1.0,
        CountsByCalendar = 2.4,
    }
    // Lists.
    Part {
        Splits = 1.4,
        ListsMatches = 1.0,
        Chunks = 2.0,
        ChunkSize = 1.0,
        ListedCell = 0.9,
        /// No example's list is longer than two.
        ShortList = 2.0,
        DropsRepeats = 1.4,
        Sorts = 1.9,
        SortsByNumber = 1.7,
        Reverses = 2.2,
        ExpandsRanges = 1.4,
        Maps = 1.8,
        Filters = 2.0,
        Counts = 1.8,
        Sums = 1.4,
        OtherSummary = 2.0,
        Median = 2.8,
        JoinsList = 1.4,
    }
    // Conditions.
    Part {
        TestsBlank = 0.5,
        TestsEqual = 1.5,
        TestsMatch = 0.4,
        /// The log of the number of matches that it asks for.
        TestsCount = 0.6,
        TestsPosition = 0.7,
        TestsLength = 3.5,
        TestsNumber = 1.9,
        /// How many of the round steps a threshold is no multiple of.
        UnroundThreshold = 0.6,
        Negated = 0.1,
        /// The share of rows that do not go the way of the examples which they resemble.
        RowsAstray = 5.0,
    }
    // Taking an example for a typo.
    Part {
        TypoOfOneEdit = 7.0,
        TypoOfTwoEdits = 11.5,
        TypoOfThreeEdits = 17.0,
        /// A typo in the input can do anything to the output, but leaves a shape that no row has.
        TypoInInput = 12.0,
        WrongExample = 21.0,
        /// With few examples, one that disagrees is more likely a correction.
        TypoAmongTwo = 10.0,
        TypoAmongThree = 4.0,
    }
    // What a program does on the unfilled rows, each by the share of rows.
    Part {
        Fails = 8.0,
        /// That it fails at all says more than how often.
        FailsAtAll = 1.5,
        /// An expression writes something on an example that is meant to be blank.
        FillsBlank = 4.0,
        // The signs of novelty, which `look::NoveltySign` explains.
        WritesNothing = 6.0,
        NewLetters = 2.5,
        DigitsForLetters = 2.0,
        NewDigits = 0.7,
        NewMarks = 0.7,
        NewCase = 0.1,
        NewSpaces = 0.2,
        LostLetters = 0.3,
        LostDigits = 0.3,
        LostMarks = 0.1,
        NewShape = 0.4,
        BrokenShape = 0.1,
        BrokenLength = 0.1,
        NewLength = 0.05,
        NewPadding = 0.5,
        ReadsInsideWord = 1.8,
        ReadsAtEdge = 0.5,
        ReadsOffEdge = 0.5,
        ReadsBesideMark = 1.2,
        NewUnit = 1.5,
        OtherUnit = 0.2,
        DropsMinus = 1.0,
        NewMarkCount = 0.1,
        NewUnread = 0.1,
        LateCentury = 0.3,
        NewReadShape = 0.0,
        NewUnreadNumbers = 0.1,
        LoneFallback = 1.0,
        LoneKeyword = 0.3,
        LoneEntry = 0.0,
        TakesFallback = 0.0,
    }
    // A whole candidate, mostly by the share of unfilled rows.
    Whole {
        OutputOfNewShape = 0.2,
        OutputOfNewLength = 0.0,
        /// It writes what it also writes for another row.
        OutputRepeats = 0.3,
        /// Two expressions select the same text.
        ReadsTwiceInRows = 0.5,
        ReadsTwiceInExamples = 0.3,
        IgnoresLedgerSigns = 3.0,
        TextStepsOnNumbers = 0.7,
        /// It copies a cell whole, and at most adds constants.
        CopiesCell = 0.0,
        /// Part of the output is a date's, and part is copied.
        DateAmongPieces = 0.0,
    }
    // Whether a row is wrong. The first are the signs of `look::NoveltySign`.
    Risk {
        Risk = -4.0,
        RiskOfNothing = 3.0,
        RiskOfLetters = 3.0,
        RiskOfDigitsForLetters = 2.0,
        RiskOfDigits = 1.0,
        RiskOfMarks = 1.0,
        RiskOfCase = 1.5,
        RiskOfSpaces = 1.0,
        RiskOfLostLetters = 1.0,
        RiskOfLostDigits = 1.5,
        RiskOfLostMarks = 0.5,
        RiskOfShape = 0.3,
        RiskOfBrokenShape = 0.3,
        RiskOfBrokenLength = 0.3,
        RiskOfLength = 0.0,
        RiskOfPadding = 2.0,
        RiskOfInsideWord = 2.5,
        RiskOfEdge = 0.8,
        RiskOfOffEdge = 0.8,
        RiskOfBesideMark = 1.5,
        RiskOfUnit = 1.0,
        RiskOfOtherUnit = 1.0,
        RiskOfMinus = 2.5,
        RiskOfMarkCount = 1.5,
        RiskOfUnread = 0.5,
        RiskOfCentury = 2.0,
        RiskOfReadShape = 0.3,
        RiskOfUnreadNumbers = 0.8,
        RiskOfLoneFallback = 2.0,
        RiskOfLoneKeyword = 1.0,
        RiskOfLoneEntry = 0.0,
        RiskOfFallback = 1.0,
        /// The row takes a branch that one example took.
        RiskOfLoneBranch = 1.0,
        RiskOfBranches = 0.5,
        /// It is left blank, and looks like no example that was.
        RiskOfNewBlank = 2.0,
        /// A cell is empty that every example has.
        RiskOfNewGap = 2.0,
        /// The whole value breaks the one shape or length of the examples'.
        RiskOfOutputShape = 0.3,
        RiskOfOutputLength = 0.3,
        /// The root of the probability of the candidates that write something else, or nothing.
        RiskOfDispute = 4.5,
        RiskOfRivalsFailing = 1.0,
        /// The cells have an outline that no example has; and most rows have one that some example has.
        RiskOfOutline = 0.5,
        RiskOfRareOutline = 0.7,
        /// One over the number of examples.
        RiskOfFewExamples = 0.5,
    }
    // Whether the examples follow a rule that the candidates lack. `verdict::Record` measures these.
    Rival {
        Rival = -3.0,
        /// The log of the nats that the program saves on spelling its values out, or loses.
        RivalForMargin = -0.7,
        RivalForDeficit = 0.8,
        RivalForCost = 1.0,
        RivalForFewExamples = 0.5,
        /// Shares of the examples.
        RivalForMemorised = 3.0,
        RivalForMisses = 2.0,
        RivalForBranches = 0.4,
        RivalForSameOutputs = 2.0,
        /// Pieces that meet or are cut inside words and numbers.
        RivalForSplices = 0.7,
        RivalForSpelledDigits = 0.3,
        /// One over the number of characters that the program worked out, in all the examples.
        RivalForShortValues = 1.5,
        /// An example's value is the tail of a number whose other digits count.
        RivalForCutNumber = 1.0,
        RivalForConstants = 2.0,
        RivalForDefaults = 0.3,
        RivalForCategories = 1.0,
        /// Shares of the rows.
        RivalForUnfilled = 1.0,
        RivalForDoubtful = 0.5,
        RivalForDisputed = 1.0,
    }
    // Whether every row is right.
    Confidence {
        Confidence = 0.5,
        ConfidenceForRival = -0.7,
        /// Of the riskiest row.
        ConfidenceForRisk = -2.5,
        /// The log of the number of doubtful rows.
        ConfidenceForDoubts = -0.4,
        ConfidenceForUnfilled = -2.5,
    }
}
