import { tableOf } from "../../core/cells";
import { Job } from "../../fill/job";

export interface Sample {
  title: string;
  /** What it shows, for the gallery. */
  about: string;
  headers: string[];
  column: string;
  /** The first rows' cells. */
  examples: string[];
  rows: string[][];
}

export const SAMPLES: Sample[] = [
  {
    title: "Names",
    headers: ["Name"],
    column: "Citation",
    about: "Cut and reorder",
    examples: ["Lovelace, A.", "Shannon, C."],
    rows: [
      ["Ada Lovelace"],
      ["Claude Shannon"],
      ["Grace Hopper"],
      ["Kurt Gödel"],
      ["Émilie du Châtelet"],
      ["Alan Turing"],
      ["Mary Lucy Cartwright"],
      ["Emmy Noether"],
      ["Hypatia"],
      ["Paul Erdős"],
    ],
  },
  {
    title: "Dates",
    headers: ["Order", "Placed"],
    column: "Day",
    about: "Read and respell",
    examples: ["14 March 2024"],
    rows: [
      ["A-1007", "2024-03-14"],
      ["A-1012", "2024-04-22"],
      ["B-2210", "2024-05-03"],
      ["A-1031", "2024-07-19"],
      ["C-0458", "2024-09-30"],
      ["B-2264", ""],
      ["A-1090", "2024-12-25"],
      ["C-0511", "2025-01-08"],
      ["B-2307", "not yet"],
      ["A-1144", "2025-02-28"],
    ],
  },
  {
    title: "Amounts",
    headers: ["Item", "Charge"],
    column: "Price",
    about: "Format numbers",
    examples: ["$1,249.50"],
    rows: [
      ["Standing desk", "USD 1249.5"],
      ["Lamp", "USD 38"],
      ["Bookcase", "USD 412.75"],
      ["Projector", "USD 2080"],
      ["Cable", "USD 7.9"],
      ["Whiteboard", "USD 164.2"],
      ["Server rack", "USD 13400"],
      ["Delivery", "free"],
      ["Chair", "USD 329.99"],
      ["Plant", "USD 24.5"],
    ],
  },
  {
    title: "Addresses",
    about: "Join columns",
    headers: ["First", "Last", "Team"],
    column: "Address",
    examples: ["r.franklin@labs.example.org", "n.bohr@theory.example.org"],
    rows: [
      ["Rosalind", "Franklin", "Labs"],
      ["Niels", "Bohr", "Theory"],
      ["Lise", "Meitner", "Theory"],
      ["Michael", "Faraday", "Labs"],
      ["Vera", "Rubin", "Sky"],
      ["Edwin", "Hubble", "Sky"],
      ["Dorothy", "Hodgkin", "Labs"],
      ["Max", "Planck", "Theory"],
    ],
  },
  {
    title: "Phones",
    about: "Many shapes, one form",
    headers: ["Phone"],
    column: "Tidy",
    examples: ["(202) 555-0143", "(415) 555-0178"],
    rows: [
      ["202-555-0143"],
      ["415.555.0178"],
      ["(312) 555 0112"],
      ["646 555 0190"],
      ["503/555-0126"],
      ["808-555-0164"],
      ["tel. 617 555 0105"],
      ["212.555.0181"],
    ],
  },
  {
    title: "Conditions",
    about: "A rule for each kind",
    headers: ["Contact"],
    column: "Name",
    examples: ["curie", "Kepler", "tesla", "Darwin"],
    rows: [
      ["curie@example.org"],
      ["Johannes Kepler"],
      ["tesla@example.com"],
      ["Charles Darwin"],
      ["volta@example.net"],
      ["Barbara McClintock"],
      ["Gregor Mendel"],
      ["anning@example.org"],
    ],
  },
  {
    title: "Typos",
    about: "Survive a slip",
    headers: ["File"],
    column: "Title",
    examples: ["BUDGET (2021)", "ROADMAP (2023)", "MINUTS (2022)", "AUDIT (2020)"],
    rows: [
      ["budget_2021.xlsx"],
      ["roadmap_2023.pdf"],
      ["minutes_2022.docx"],
      ["audit_2020.pdf"],
      ["payroll_2024.csv"],
      ["survey_2019.xlsx"],
      ["contract_2025.pdf"],
      ["inventory_2018.csv"],
    ],
  },
  {
    title: "Scripts",
    about: "Any writing",
    headers: ["Place"],
    column: "Label",
    examples: ["Zürich 🧀", "القاهرة 🌴"],
    rows: [
      ["🧀 / Zürich / CH"],
      ["🌴 / القاهرة / EG"],
      ["🗼 / 東京 / JP"],
      ["🌊 / חיפה / IL"],
      ["🍜 / Hà Nội / VN"],
      ["🏛️ / Αθήνα / GR"],
      ["🏏 / मुंबई / IN"],
      ["🌻 / Київ / UA"],
    ],
  },
];

export function sampleJob({ title, headers, rows, column, examples }: Sample): Job {
  const job = new Job(title, tableOf(headers, rows));
  const filled = job.addColumn(column);
  examples.forEach((example, row) => filled.set(row, example));
  job.moveTo(0, filled);
  return job;
}
