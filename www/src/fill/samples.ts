import { Job } from "./job";

const SAMPLES = [
  {
    title: "Names",
    headers: ["Name"],
    column: "Citation",
    hint: "Lovelace, A.",
    rows: [
      ["Ada Lovelace"],
      ["Alan Turing"],
      ["Grace Hopper"],
      ["Kurt Gödel"],
      ["Émilie du Châtelet"],
      ["Claude Shannon"],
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
    hint: "14 March 2024",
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
    hint: "$1,249.50",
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
];

export function sampleJobs(): Job[] {
  return SAMPLES.map(({ title, headers, rows, column, hint }) => {
    const job = new Job(title, { headers, rows });
    job.hint = hint;
    job.addColumn(column);
    return job;
  });
}
