//! Each kind of formula is found from a few examples, and carries over to what they do not show.
#![cfg(feature = "fill")]

mod asking;

use asking::learns;

#[test]
fn arithmetic_over_columns_and_within_a_cell() {
    learns(
        2,
        &[
            "Tea|2.50|3 => 7.50",
            "Jam|4.20|2 => 8.40",
            "Oil|11.99|10 => 119.90",
            "Nut|0.35|7 => 2.45",
        ],
    );
    learns(3, &["3|4|10 => 2", "9|2|5 => 13", "6|6|1 => 35", "2|2|30 => -26"]);
    learns(2, &["12 x 30 cm => 360", "7 x 9 cm => 63", "2.5 x 4 cm => 10"]);
    learns(
        3,
        &["80.00|15% => 68.00", "19.90|10% => 17.91", "250.00|40% => 150.00", "12.40|25% => 9.30"],
    );
    learns(3, &["200|250 => 25.0%", "80|60 => -25.0%", "30|31 => 3.3%", "7|21 => 200.0%"]);
    learns(3, &["70|90 => 84", "55|61 => 59.2", "98|42 => 58.8", "10|20 => 17"]);
    learns(3, &["4|9|1|7|3 => 24", "12|5|6|2|20 => 45", "8|8|30|1|5 => 52", "1|2|3|4|5 => 15"]);
}

#[test]
fn a_linear_map_is_found_from_rounded_outputs() {
    learns(3, &["4 ft => 48 in", "25 ft => 300 in", "61 ft => 732 in", "9 ft => 108 in"]);
    learns(2, &["150 => 68.0", "203 => 92.1", "4000 => 1814.4", "99 => 44.9"]);
    learns(3, &["50 => 10.0", "98.6 => 37.0", "13 => -10.6", "451 => 232.8"]);
    learns(3, &["6 => 19", "10 => 29", "31 => 81.5", "100 => 254"]);
    learns(
        3,
        &["7 km => 4.3496 mi", "420 km => 260.98 mi", "88 km => 54.681 mi", "2 km => 1.2427 mi"],
    );
    learns(3, &["170 => 5 ft 7 in", "183 => 6 ft 0 in", "158 => 5 ft 2 in", "182 => 6 ft 0 in"]);
}

#[test]
fn a_unit_that_no_example_had_is_applied() {
    learns(
        2,
        &["$41.2M => 41200000", "$7.5M => 7500000", "$612K => 612000", "$1.1B => 1100000000"],
    );
    learns(2, &["1.5 GB => 1536", "2 GB => 2048", "512 KB => 0.5", "1 TB => 1048576"]);
    learns(2, &["1h 30m => 90", "2h 5m => 125", "3h => 180", "45m => 45", "1d 1h => 1500"]);
    learns(2, &["5'11\" => 71", "6'2\" => 74", "4' => 48"]);
    learns(3, &["1260000 => 1.3M", "48200 => 48.2K", "731 => 731", "5400000000 => 5.4B"]);
}

#[test]
fn notations() {
    learns(2, &["4520 => 4.52E+03", "0.0671 => 6.71E-02", "999999 => 1.00E+06"]);
    learns(2, &["2.5e3 => 2500", "1.25E-2 => 0.0125", "17 => 17"]);
    learns(2, &["2 3/8 => 2.375", "1/2 => 0.5", "5¼ => 5.25", "9 => 9"]);
    learns(3, &["1.5 => 1 1/2", "0.375 => 3/8", "2.25 => 2 1/4", "4 => 4", "3.0625 => 3 1/16"]);
    learns(2, &["250 => fa", "4011 => fab", "17 => 11"]);
    learns(2, &["1011 => 11", "110001 => 49", "11111111 => 255"]);
    learns(2, &["#1A2B3C => 26, 43, 60", "#FE8010 => 254, 128, 16", "#00C0FF => 0, 192, 255"]);
    learns(2, &["14 => XIV", "1990 => MCMXC", "2024 => MMXXIV"]);
    learns(2, &["XLII => 42", "mcmiv => 1904", "IX => 9"]);
    learns(3, &["1 => 1st", "22 => 22nd", "15 => 15th", "113 => 113th", "43 => 43rd"]);
}

#[test]
fn groupings_and_signs() {
    learns(2, &["1.234,56 => 1.235", "87,20 => 87", "15.000,75 => 15.001"]);
    learns(2, &["1234567 => 12,34,567", "98765 => 98,765", "123456789 => 12,34,56,789"]);
    learns(2, &["1234567 => 1'234'567", "5400 => 5'400", "999 => 999"]);
    learns(2, &["1,200.40 => 1200.4", "7.30 => 7.3", "(42.60) => -42.6", "42.60- => -42.6"]);
    learns(2, &["-8.5 => (8.50)", "1200 => 1,200.00", "-3400.25 => (3,400.25)"]);
}

#[test]
fn time() {
    learns(
        2,
        &[
            "2024-01-31 22:15 => 2024-02-01 01:15",
            "2024-03-05 09:00 => 2024-03-05 12:00",
            "2023-12-31 23:59 => 2024-01-01 02:59",
        ],
    );
    learns(
        2,
        &["2024-01-15 => 2024-04-15", "2024-06-20 => 2024-09-20", "2024-11-30 => 2025-02-28"],
    );
    learns(
        2,
        &[
            "2024-05-01T01:30:00+02:00 => 2024-04-30 23:30",
            "2024-05-02T10:00:00-05:30 => 2024-05-02 15:30",
            "2024-07-07T07:07:00Z => 2024-07-07 07:07",
        ],
    );
    learns(
        2,
        &[
            "2024-01-10|2024-01-25 => 15",
            "2024-02-20|2024-03-05 => 14",
            "2023-12-30|2025-01-02 => 369",
        ],
    );
    learns(2, &["09:15|17:45 => 8:30", "08:50|12:05 => 3:15", "22:00|06:10 => 8:10"]);
    learns(
        3,
        &[
            "1990-06-15|2024-06-14 => 33",
            "1985-01-02|2024-03-01 => 39",
            "2001-11-30|2023-12-01 => 22",
            "2000-02-29|2021-02-28 => 20",
        ],
    );
    learns(
        2,
        &[
            "2024-03-01|30 => 2024-03-31",
            "2024-12-20|14 => 2025-01-03",
            "2023-02-27|2 => 2023-03-01",
        ],
    );
    learns(1, &["1700000000 => 2023-11-14 22:13:20", "951782400 => 2000-02-29 00:00:00"]);
    learns(
        2,
        &[
            "2023-11-14 22:13:20 => 1700000000",
            "2001-09-09 01:46:40 => 1000000000",
            "2000-02-29 00:00:00 => 951782400",
        ],
    );
    learns(2, &["45292 => 1 Jan 2024", "43831 => 1 Jan 2020", "45351 => 29 Feb 2024"]);
    learns(2, &["3725 => 1:02:05", "59 => 0:00:59", "90000 => 25:00:00"]);
    learns(2, &["14/03/38 => 1938-03-14", "22/11/09 => 2009-11-22", "30/01/45 => 1945-01-30"]);
}

#[test]
fn names_of_months_and_days_in_other_languages() {
    learns(1, &["3 de marzo de 2021 => 2021-03-03", "17 de diciembre de 1999 => 1999-12-17"]);
    learns(1, &["14. Okt. 2020 => 2020-10-14", "2. März 2019 => 2019-03-02"]);
    learns(1, &["25 января 2022 => 2022-01-25", "9 мая 2015 => 2015-05-09"]);
    learns(
        2,
        &[
            "2024-02-13 => mardi 13 février 2024",
            "2023-08-06 => dimanche 6 août 2023",
            "2022-12-23 => vendredi 23 décembre 2022",
        ],
    );
}

#[test]
fn text_from_the_web() {
    learns(
        2,
        &[
            "write to al@b.org today => al@b.org",
            "cc: jo.ng@mail.c.net, thanks => jo.ng@mail.c.net",
            "(kim+x@d.io) => kim+x@d.io",
        ],
    );
    learns(
        3,
        &[
            "https://shop.birch.com/a => birch.com",
            "http://www.elm.co.uk => elm.co.uk",
            "oak.org/x?y=1 => oak.org",
            "https://a.b.fir.com.au:81/ => fir.com.au",
        ],
    );
    learns(
        2,
        &[
            "/p?id=7&ref=mail => mail",
            "/q?ref=ad&id=9&x=1 => ad",
            "/r?xref=no&a=b&ref=blog#top => blog",
        ],
    );
    learns(
        2,
        &[
            r#"{"a": 1, "city": "Oslo"} => Oslo"#,
            r#"{"city": "La Paz", "a": 2} => La Paz"#,
            r#"{"b":[1],"city":"Ely, UK","z":0} => Ely, UK"#,
        ],
    );
    learns(1, &["Salt &amp; pepper => Salt & pepper", "caf&eacute; &#8364;5 => café €5"]);
    learns(1, &["big%20dog => big dog", "caf%C3%A9%2F2 => café/2"]);
    learns(2, &["a b&c => a%20b%26c", "x/y => x%2Fy", "é => %C3%A9"]);
    learns(
        2,
        &[
            "<p>Go <b>on</b></p> => Go on",
            "up<br/>down => updown",
            "<a href=\"x\">a</a> <i>b</i> c => a b c",
        ],
    );
}

#[test]
fn affixes_masks_and_cases() {
    learns(
        3,
        &[
            "The Long Road => Long Road",
            "Bleak Hill => Bleak Hill",
            "A Red Door => Red Door",
            "An Old Map => Old Map",
            "Theory => Theory",
        ],
    );
    learns(
        3,
        &[
            "Birch Tools Ltd => Birch Tools",
            "Elm => Elm",
            "Oak & Ash, Inc. => Oak & Ash",
            "Fir Mills GmbH => Fir Mills",
        ],
    );
    learns(3, &["000123 => 123", "0A0B => A0B", "77 => 77", "00X0 => X0"]);
    learns(
        3,
        &[
            "555.010.4477 => 555-010-4477",
            "+1 (555) 0108812 => 555-010-8812",
            "5550109921 => 555-010-9921",
            "1 555 01 00 345 => 555-010-0345",
        ],
    );
    learns(
        2,
        &[
            "order line id => orderLineId",
            "Ship-To Name => shipToName",
            "max_row_count => maxRowCount",
        ],
    );
    learns(
        2,
        &["parseXMLFile => parse_xml_file", "Total Price => total_price", "userID2 => user_id2"],
    );
    learns(
        2,
        &[
            "What's New, Zoë? => whats-new-zoe",
            "10 Big Ideas! => 10-big-ideas",
            "A  B / C => a-b-c",
        ],
    );
    learns(
        2,
        &[
            "the end of the road => The End of the Road",
            "war and rain => War and Rain",
            "a house by the sea => A House by the Sea",
            "don't look up => Don't Look Up",
        ],
    );
    learns(2, &["山形県緑市 => 山形県", "和歌山県海町1 => 和歌山県", "千葉県東村 => 千葉県"]);
}

#[test]
fn lists() {
    learns(
        2,
        &[
            "pear, fig, apple => apple, fig, pear",
            "cod, eel, bass, dab => bass, cod, dab, eel",
            "z, y => y, z",
        ],
    );
    learns(2, &["a;b;a;c => a;b;c", "x;x => x", "p;q;r;q;p => p;q;r"]);
    learns(3, &["4,10,3 => 17", "7 => 7", "20,1,1,5 => 27", "1,2,3,4,5,6 => 21"]);
    learns(3, &["one two three => 3", "go => 1", "a b c d e => 5", "up down => 2"]);
    learns(2, &["1-3,7 => 1,2,3,7", "5,10-12 => 5,10,11,12", "8-9 => 8,9"]);
    learns(2, &["ABCDEFGH => ABC DEF GH", "123456 => 123 456", "abcdefghij => abc def ghi j"]);
    learns(2, &["a1, bb, c3, dd => a1, c3", "xx, y7, z8, w9 => y7, z8, w9", "q, r5 => r5"]);
    learns(2, &["3;7;12 => 6;14;24", "50;1 => 100;2", "9;9;9;4 => 18;18;18;8"]);
    learns(
        2,
        &[
            "Flat 2|Elm Row||Ely => Flat 2, Elm Row, Ely",
            "|Oak Way|Hythe|Kent => Oak Way, Hythe, Kent",
            "||Rye| => Rye",
        ],
    );
}

#[test]
fn categories() {
    learns(
        7,
        &[
            "Late DELIVERY again => post",
            "Where is my parcel => post",
            "wrong invoice sent => money",
            "Invoice is too high => money",
            "Nice shop => other",
            "no parcel came, delivery failed => post",
            "hello there => other",
            "My delivery was wet => post",
            "resend the INVOICE => money",
            "good morning => other",
        ],
    );
    learns(
        10,
        &[
            "95 => A", "90 => A", "89 => B", "80 => B", "79 => C", "70 => C", "69 => D", "60 => D",
            "59 => F", "12 => F", "100 => A", "85 => B", "71 => C", "64 => D", "33 => F",
        ],
    );
    learns(
        2,
        &[
            "4 Elm Street => 4 Elm St",
            "19 Long Oak Avenue => 19 Long Oak Ave",
            "7 Mill Road => 7 Mill Rd",
        ],
    );
    learns(
        3,
        &[
            "big qty of pcs => big quantity of pcs",
            "amt is due => amount is due",
            "no qty left => no quantity left",
            "amt and qty => amount and quantity",
        ],
    );
}
