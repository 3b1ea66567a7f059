//! The words that synthetic columns are made of.

use std::sync::LazyLock;

use super::dice::Dice;

pub type List = LazyLock<Vec<&'static str>>;

macro_rules! lists {
    ($($name:ident = $words:literal;)*) => {
        $(pub static $name: List = LazyLock::new(|| $words.split(", ").collect());)*
    };
}

lists! {
    FIRST_NAMES = "Ada, Al, Amara, Anders, Anil, Beatriz, Ben, Bo, Camille, Carlos, Chen, Chloe, \
        Christopher, Dara, Dmitri, Ed, Eleanor, Emeka, Farid, Freya, Gareth, Grace, Hana, Hiroshi, \
        Ian, Imogen, Ingrid, Jo, Joaquin, Josephine, Kai, Kwame, Lars, Leila, Li, Lucia, Magnus, \
        Margaret, Mei, Mohammed, Nadia, Niamh, Noor, Olga, Omar, Pat, Priya, Quentin, Rafael, Rosa, \
        Sam, Sebastian, Siobhan, Tariq, Tess, Uma, Valentina, Victor, Wei, Xavier, Yusuf, Zara";
    LAST_NAMES = "Abara, Andersson, Baker, Banerjee, Castillo, Cho, Clarke, Dubois, Eriksen, \
        Fernandez, Fox, Gallagher, Gupta, Haddad, Hoffmann, Ito, Ivanova, Jackson, Kaplan, Kim, \
        Kowalski, Lee, Lindqvist, Marchetti, Mensah, Moreau, Nakamura, Ng, Novak, Okafor, Park, \
        Petrov, Quinn, Ramirez, Rossi, Sato, Schneider, Singh, Tanaka, Thompson, Usman, Vargas, \
        Walsh, Whitfield, Wu, Yamamoto, Young, Zhang, Zimmermann";
    AWKWARD_NAMES = "O'Brien, O'Neill, D'Souza, McAllister, McKay, MacLeod, Müller, Núñez, Sørensen";
    WORDS = "account, amber, annual, archive, basic, blue, board, bolt, box, budget, cable, canvas, \
        chair, client, cloud, coffee, copper, daily, data, deluxe, design, desk, draft, east, \
        energy, export, field, final, finance, garden, global, green, group, health, heavy, image, \
        index, invoice, kit, lamp, large, legal, light, market, media, metal, model, network, new, \
        north, notes, oak, office, old, order, paper, plan, plastic, power, project, public, quarterly, \
        red, report, research, review, river, sales, sample, service, set, shelf, silver, small, \
        smart, steel, storage, summary, supply, support, system, table, team, test, tool, travel, \
        unit, update, valve, water, white, wireless, wool";
    FILLER = "a, about, after, all, and, any, ask, at, before, but, by, call, can, for, from, has, \
        if, in, is, it, more, not, now, of, on, or, our, please, see, send, sent, soon, thanks, the, \
        this, to, today, use, was, we, when, will, with, write, you";
    CITIES = "Albany, Auckland, Bergen, Boise, Bristol, Cape Town, Cork, Dayton, Denver, Des Moines, \
        El Paso, Eugene, Fort Worth, Geneva, Halifax, Kyoto, Las Cruces, Leeds, Lyon, Madison, \
        Mombasa, New Haven, Omaha, Perth, Porto, Reno, Salem, Salt Lake City, Santa Fe, Tampa, Tulsa";
    STREETS = "St, Street, Ave, Avenue, Rd, Road, Blvd, Lane, Ln, Drive, Dr, Way, Court, Pl, Terrace";
    LABELS = "id, name, ref, type, user, code, value, item, from, to, total, status, date, key, no";
    EXTENSIONS = "txt, csv, pdf, docx, xlsx, png, jpg, jpeg, html, js, py, log, zip, md, mp3, json";
    DOMAINS = "com, com, com, org, net, edu, io, de, fr, gov, co.uk, com.au";
    UNITS = "kg, g, mg, lb, oz, ml, L, cm, mm, m, km, in, ft, MB, GB, pcs, hrs, min, W, V";
    ONSETS = "b, br, c, ch, d, f, g, gr, h, j, k, l, m, n, p, pl, qu, r, s, sh, st, t, tr, v, w, z";
    RIMES = "a, a, e, e, i, i, o, o, u, ai, ou, an, ar, el, en, er, es, il, in, is, on, or, us, y";
}

pub fn capitalise(word: &str) -> String {
    let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
    first.to_uppercase() + rest
}

pub fn head(text: &str, count: usize) -> String {
    text.chars().take(count).collect()
}

pub fn tail(text: &str, count: usize) -> String {
    text.chars().skip(text.chars().count().saturating_sub(count)).collect()
}

impl Dice<'_> {
    /// From the list, or made up, so that the network cannot learn the list by heart.
    pub fn word(&mut self, list: &List) -> String {
        let listed = self.pick(list);
        if self.chance(0.55) {
            return listed.into();
        }
        let syllables =
            (0..self.pick(&[1, 2, 2, 2, 3])).flat_map(|_| [self.pick(&ONSETS), self.pick(&RIMES)]);
        let word: String = syllables.collect();
        if listed.starts_with(char::is_uppercase) { capitalise(&word) } else { word }
    }

    pub fn words(&mut self, list: &List, count: std::ops::RangeInclusive<usize>) -> Vec<String> {
        (0..self.range(count)).map(|_| self.word(list)).collect()
    }
}
