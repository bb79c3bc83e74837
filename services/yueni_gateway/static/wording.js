// Numbers and the gateway's messages, as the page words them.

export const percent = (share) => `${(100 * share).toFixed(1)}%`;
export const count = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const joined = (names) => new Intl.ListFormat("en").format(names);

export const languageName = (code) => new Intl.DisplayNames("en", { type: "language" }).of(code);

// What the page calls each of the API's options.
export const CONTROLS = {
  task: "The file holds",
  sheet: "Sheet",
  header: "The first row is data",
  encoding: "Encoding",
  separator: "Separator",
  quoting: "Quotation marks",
  premise_column: "Premise column",
  hypothesis_column: "Hypothesis column",
  answer_column: "Answer column",
  documents_column: "Sources column",
  question_column: "Question column",
  label_column: "Gold label column",
  spans_column: "Gold spans column",
  category_column: "Category column",
  id_column: "Id column",
  labels: "What the labels mean",
  language: "Language",
};

// The gateway advises those who type options. Here they are controls, with names of their own.
const REWORDINGS = [
  [/give one with the `header` option \S+\)/, `tick “${CONTROLS.header}”`],
  [/the `(\w+)` option \(--[\w-]+\)|the `(language)` option/g, (whole, ...names) => control(names[0] ?? names[1]) ?? whole],
  [/(?<=“What the labels mean”), as in .*(?=, or set)/, ""],
  [/Use the system 'translated:.*/, "Choose another system."],
  ["another scheme or system", "other labels or another system"],
  ["use the three-way scheme", "choose three-way labels"],
];

const control = (name) => CONTROLS[name] && `“${CONTROLS[name]}”`;

export const inPageTerms = (message) => REWORDINGS.reduce((text, change) => text.replace(...change), message);
