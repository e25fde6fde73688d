### The errors of the library that name a flag of the command line, as the page words them.

column-in-doubt = columns { $one } and { $other } could each be the { $role }. Choose by name or number, or rename one.
no-text-column = no column of texts was found. { $columns } Type its name or number in the box beside the file.
no-pair-columns = no columns for a premise and a hypothesis were found. { $columns } Give their names or numbers under “How to read the file”, and tick “No header” if it starts with data.
no-answer-columns = no columns for a source and an answer were found. { $columns }
no-answer-column = no column of answers was found. { $columns } Call it “answer”.
json-too-large = it is one JSON value of over { $limit } bytes. Save it as JSON Lines.
record-too-large = a record is over the limit of { $limit } bytes. Look for a quote that is never closed.
row-not-utf8 = the text is not UTF-8. Choose its encoding, which for Excel and Notepad is often Windows-1252.
file-not-text = it is not UTF-8 text. Save it as that, or choose its encoding.
file-not-utf8 = it is not UTF-8. Choose its encoding, which for Excel and Notepad is often Windows-1252.
nested-too-deep = the nesting is over the limit of { $limit } levels. Flatten it.
sheet-in-doubt = The sheets { $one } and { $other } could both be meant. Choose the sheet, or save it alone.
workbook-too-large = the workbook unpacks to over the limit of { $limit } bytes. Save the sheet as CSV.
numbered-label = the label { $value } is a number, and corpora number their labels in different orders. Say what each means under “How to read the file”, as in 0=entailment,1=neutral,2=contradiction.
unknown-label = { $value } is no label that Sequitur knows. Mend it, or say what it means under “How to read the file”, as in VALUE=entailment.
score-not-number = the score { $text } is no number. Mend it.
