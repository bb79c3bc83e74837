"""What each read option means. It is apart from them so that `yueni --help` loads no pydantic."""

READ_OPTION_HELP = {
    "input_format": "By default, told from the content",
    "encoding": "Such as cp932; detected by default",
    "separator": "Between cells: one character, or `tab`",
    "quoting": "Whether quotation marks enclose cells (`standard`) or are text (`none`)",
    "sheet": "The workbook's sheet that holds the rows",
    "header": "Column names for a table that has none, as in `id,premise,hypothesis`",
    "premise_column": "The column that holds the premise",
    "hypothesis_column": "The column that holds the hypothesis",
    "answer_column": "For a check: the column that holds the answer",
    "documents_column": "For a check: the column that holds the documents, or several, as in `a,b`",
    "spans_column": "For a check: the column that holds the gold spans; `none` ignores them",
    "label_column": "The column that holds the gold label; `none` ignores labels",
    "id_column": "The column that holds the id; `none` numbers the rows from 1",
    "labels": "What the file's labels mean, as in `0=entailment,1=neutral`",
    "question_column": "The column that holds an answer's question, or groups pairs for MRR",
    "category_column": "The column to break scores down by; by default `task` or `category`",
}
