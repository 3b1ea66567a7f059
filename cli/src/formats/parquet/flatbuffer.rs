//! Follows the pointers of a FlatBuffer, and adds to it. The format's own library cannot add to a finished one.
//!
//! Pointers lead only forwards and are relative, so a buffer grows at its front and nothing in it moves.
//! A table begins with the distance back to a list that says where each of its slots is.

/// The size of a pointer, and of every slot that is written here.
const WORD: usize = 4;
const HALF_WORD: usize = 2;
/// The whole buffer's length is a multiple of this.
const ALIGNMENT: usize = 8;
/// A list of slots begins with its own length and its table's.
const LENGTHS: usize = 2;

/// A distance from the buffer's end.
pub type Place = usize;

#[derive(Clone, Copy)]
pub enum Slot {
    Absent,
    /// A narrower number is read from its first bytes.
    Number(u32),
    Pointer(Place),
}

pub struct Buffer(Vec<u8>);

impl Buffer {
    pub fn new(old: &[u8]) -> Self {
        let mut bytes = old.to_vec();
        bytes.resize(old.len().next_multiple_of(ALIGNMENT), 0);
        Self(bytes)
    }

    fn bytes<const N: usize>(&self, at: Place) -> Option<[u8; N]> {
        self.0[self.0.len().checked_sub(at)?..].first_chunk().copied()
    }

    fn target(&self, pointer: Place) -> Option<Place> {
        pointer.checked_sub(u32::from_le_bytes(self.bytes(pointer)?) as usize)
    }

    /// Before anything is added.
    pub fn root(&self) -> Option<Place> {
        self.target(self.0.len())
    }

    /// What a slot of a table points at, unless it is absent.
    pub fn follow(&self, table: Place, slot: usize) -> Option<Place> {
        let slots = table.checked_add_signed(i32::from_le_bytes(self.bytes(table)?) as isize)?;
        let entry =
            |at: usize| Some(usize::from(u16::from_le_bytes(self.bytes(slots.checked_sub(at)?)?)));
        let at = (LENGTHS + slot) * HALF_WORD;
        let offset = entry(at).filter(|&offset| offset > 0 && Some(at) < entry(0))?;
        self.target(table.checked_sub(offset)?)
    }

    pub fn list(&self, list: Place) -> Option<Vec<Place>> {
        let length = u32::from_le_bytes(self.bytes(list)?) as usize;
        (1..=length).map(|at| self.target(list.checked_sub(at * WORD)?)).collect()
    }

    fn add(&mut self, mut bytes: Vec<u8>) -> Place {
        bytes.resize(bytes.len().next_multiple_of(WORD), 0);
        self.0.splice(..0, bytes);
        self.0.len()
    }

    fn add_words(&mut self, words: &[Slot]) -> Place {
        let start = self.0.len() + words.len() * WORD;
        let word = |(at, slot): (usize, &Slot)| match *slot {
            Slot::Absent => 0,
            Slot::Number(number) => number,
            Slot::Pointer(target) => (start - at * WORD - target) as u32,
        };
        self.add(words.iter().enumerate().map(word).flat_map(u32::to_le_bytes).collect())
    }

    pub fn add_text(&mut self, text: &str) -> Place {
        self.add([&(text.len() as u32).to_le_bytes()[..], text.as_bytes(), b"\0"].concat())
    }

    pub fn add_list(&mut self, items: &[Place]) -> Place {
        self.add_words(&items.iter().copied().map(Slot::Pointer).collect::<Vec<_>>());
        self.add_words(&[Slot::Number(items.len() as u32)])
    }

    pub fn add_table(&mut self, slots: &[Slot]) -> Place {
        let list_length = (LENGTHS + slots.len()) * HALF_WORD;
        self.add_words(slots);
        let table = self.add_words(&[Slot::Number(list_length.next_multiple_of(WORD) as u32)]);
        let offset = |(at, slot): (usize, &Slot)| {
            if matches!(slot, Slot::Absent) { 0 } else { (at + 1) * WORD }
        };
        let entries = [list_length, (slots.len() + 1) * WORD]
            .into_iter()
            .chain(slots.iter().enumerate().map(offset));
        self.add(entries.flat_map(|entry| (entry as u16).to_le_bytes()).collect());
        table
    }

    pub fn finish(mut self, root: Place) -> Vec<u8> {
        if self.0.len().is_multiple_of(ALIGNMENT) {
            self.add_words(&[Slot::Absent]);
        }
        self.add_words(&[Slot::Pointer(root)]);
        self.0
    }
}
