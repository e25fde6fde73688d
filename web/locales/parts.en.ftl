# The messages of the page's later parts, which come with those. Each needs its like in pt.ftl.

## task.rs

foreign-remedy = Judge it with the multilingual model
foreign-corpus = This looks like { $other }. Only the multilingual model can judge it: the other methods know only English.

## offline.rs

offline-unavailable = A browser keeps a page for offline use only from https or localhost. The models are still kept.
offline-failed = A download failed, or the browser has no room. Try again: what has arrived is kept.
offline-keeping = Downloading the page…
offline-outdated = A newer version has arrived. Close every tab of this page, and open it once more while online.
offline-no-model = The page is kept. Some of the chosen models have not arrived yet.
offline-no-room = The page is kept, but the browser has no room for every model. Choose fewer.
offline-ready = ✓ Ready for class: everything works with no network.
offline-ready-in-part = ✓ Ready for class. Only these still need a network: { $names }.
is-kept = ✓ kept
keep-first = The first model for English
keep-larger = The larger model, for the best verdicts and for Check
keep-multilingual = The model for Portuguese and other languages
keep-grammar = The model for Grammar
keep-zero-shot = The model for Label
keep-vectors = The sentence vectors for Label
keep-multilingual-vectors = Those vectors for Portuguese and other languages
offline-hint = The page is about 70 MB. Download it now with the chosen models, and they will work in this browser with no network.
prepare = Prepare for class

## benchmark.rs

traffic = { $dispatches } dispatches, { $kilobytes } kB
timings-hint = Each row is the median of { $runs } runs in one worker, from text to verdict. To compare engines, change the Engine setting and measure again.
pairs-at-once = Pairs at once
time-a-pair = ms a pair
sent-to-webgpu = Sent to WebGPU
measuring = Measuring…
measure = Measure the model
timings = Timings

## my_pairs.rs

remove = Remove
undo-removal = Undo the last removal or change
my-pairs-hint = Keep the pair in the boxes above, with the label that you would give it. The list stays in this browser.
your-label = Your label
your-note = Your note
keep = Keep this pair
hand-in = Download as homework
list-lost = This browser would not store the list. Download it before you leave.

## own_model.rs

bundle-before = Choose all the files that
bundle-after = wrote. They stay on this device.
your-model = your model
your-model-title = Your model
page-model = This page's model

## analysis.rs

the-side = The { $side }
parse-of = The parse of the { $side }, which the table below has too
as-table = The { $side } as a table
no-analysis = The analyser has not answered.
too-long = The texts are too long to show word by word.
as-question = The hypothesis as a question:
no-entities = It has no entities.
masks = Masks
triples = Triples
formula = Formula
column-word = word
column-lemma = lemma
column-tag = tag
column-relation = relation
column-head = head
column-entity = entity

## corpus/mod.rs

judged = { $name }: { $done } of { $pairs } pairs judged
drop = Drop a file of pairs here, or choose one: CSV, TSV, JSON Lines, XML or a workbook. It stays on this device.
use-sample = Use a sample: the prover’s own test cases
with-model = With the model, which is slower
read-again = Read it again
stop = Stop
download-verdicts = Download the verdicts
download-so-far = Download the verdicts so far
not-judged-yet = It was not judged yet.
reading-file = Reading the file…
file-changed = The file has changed. Choose it again: the options stay as they are.
file-not-kept = It was too large to keep over a reload. Choose it again.

## corpus/cascade.rs

earlier = Try { $rule } earlier
right-of-all = : { $right } of { $all }
own-cascade = Build your own cascade
own-cascade-hint = The first rule to decide wins. Naive Bayes is fitted again on the training pairs that the rules leave.
on-training = On the training pairs
on-others = On the others
train-on = Train on
overlap-from = lexical-overlap says yes from
low-under = Naive Bayes calls an overlap low under
fit-threshold = Fit that threshold

## corpus/layout.rs

column-hint = a column's name or number
sheet-hint = a sheet's name
meanings = What the labels mean
sheet = Sheet
encoding = Encoding
no-header = No header
layout = How to read the file
last-layout = Use the last file’s reading options

## corpus/pairs.rs

gold = label
disagrees = Only where { $method } disagrees with
listed = { $first } to { $last } of { $total }
see-why = See why
its-pairs = Its pairs
any-pair = (any pair)
earlier-pairs = ← Earlier
later-pairs = Later →
pairs = Pairs

## corpus/scores.rs

cell = { $count }: { $gold }, judged { $answer }
confusion = What { $method } says, by the file's label. Choose a cell for its pairs.
no-labels = No pair so far has a label, so there is nothing to score.
accuracies = Accuracy where a method decides, and its 95% interval
column-method = Method
column-decides = Decides
column-right = Right
column-interval = Interval
column-ways = Counted
two-way = two-way
three-way = three-way
two-way-hint = Counted two-way: neutral and contradiction are one label, and entailment takes a probability over one half.
column-label = Label

## inside/attention.rs

attention-hint = Choose a token to see how it divides its attention. That shows where the model looked, not what it made of it.
attention-passage = Of this long premise, it shows the passage that decided.
layer = Layer
head = Head

## inside/effects.rs

effects-hint = The number under a word is what it adds to the log odds of “{ $label }”, which has { $percent } with every word in place. Of a long premise, this is the passage that decided.
words-done = { $done } of { $count } words
effects = What each word does
leave-out = Leave out each word

## inside/mod.rs

no-model-yet = The model has not answered yet.

## uses/

done-of = { $done } of { $all }
go-on = Go on
unfinished = Not finished: { $done } of { $all }
judged-by = Judged by { $model }.
example-on-its-way = Getting the verdicts on this example…
example-precomputed = The verdicts on this example were computed when the site was made. Your own texts are judged in this browser.
remove-file = Remove { $name }
sources-hint = paste them here
pasted-source = Pasted text
answer-hint = or a summary, to check against them
check-it = Check it
question = Question
question-hint = if the answer replies to one
drop-sources = Drop documents here, or choose them
drop-sources-hint = PDF, Word, slides, workbooks, web pages or text. They stay on this device.
drop-answer = Drop a file of the answer or a whole log here, or choose one
drop-answer-hint = A log is CSV, JSON or a workbook, as from ragas, deepeval or promptfoo.
cannot-read = Cannot read { $name }: { $cause }
cannot-read-all = Cannot read all of { $name }: { $cause }
file-too-large = it is too large to read, or it is damaged. Split it, or save it as text.
no-log = { $name } was opened as one answer, since it could not be read as a log: { $cause }
edit-answer = Edit
show-formatted = Show formatted
sentence-list = The sentences of the answer
sentence-number = Sentence { $number }:
choose-sentence = Choose a sentence to see its quotes.
quote-page = page
log = Log
log-answers = Answers: { $count }.
log-uses-sources = Check them against my sources, and not against those in the log
log-needs-sources = The log has no sources, so they are checked against yours
report-answers = Answers
report-sound = With no fault
report-faithfulness = Faithfulness
report-interval = 95% interval
report-failed = Not checked
report-chart = Answers, by the share of their claims that is supported
report-worst = Answers with faults, the worst first
report-others = The other answers
report-model = Model
report-date = Date
report-own-sources = Each answer’s own, from the log
supported = supported
unjudged = not judged
unchecked = not checked yet
contradicted = contradicted
unsupported = unsupported
support-probability = The probability of support is { $percent }.
closest-passage = The closest passage
nothing-close = No passage is about this.
miscited = It cites the wrong source. Its support is in
sources-conflict = The sources conflict
check-report = Checked against the sources
check-caveat = A model made these judgements, and it can be wrong. Read the quotes.
download-report = Download the report
choices-hint = one on each line, with any description after a colon
several-labels = A text may have several
texts-hint = one on each line
the-reader = the reader of files
drop-texts = Drop a table or a text file here, or choose one
drop-texts-hint = CSV, JSON, a workbook or plain text. It stays on this device.
text-column = Column of texts
label-them = Label them
click-to-correct = Click a label to correct it. The other rows learn from that.
corrections-aside = Corrections to a choice that is no longer listed: { $count }. They come back with that choice.
corrections-moved = Your corrections to “{ $old }” now count for “{ $new }”. If that is another question, correct those rows again.
choices-changed = These labels are for the earlier choices. Label the texts again to use the new ones.
download-labels = Download the labels
not-labelled-yet = It was not labelled yet.
another-choice = Another…
none-fits = None fits
text-is-empty = This text is empty.
text-was-cut = Not all of it was read.
found-by-itself = Find it for me
open-labeller = Open a saved labeller
save-labeller = Save the labeller
row-corrected = ✓ corrected
row-confirmed = ✓ confirmed
row-changed = changed
row-doubtful = doubtful
should-be = ✗ It came labelled “{ $label }”.
rows-changed = Other rows that changed with this: { $count }.
accuracy-now = Now { $percent } are right.
list-them = List them
texts-by-label = Texts by label
rows-right = are right: { $right } of the { $all } texts that came with a label.
rows-right-at-first = It was { $first } before your corrections. Of the rows that you have not touched, { $right } of { $all } are right.
corrections-taught = Rows that it has learnt from: { $count }.
forget-corrections = Forget them
really-forget = Remove all your corrections? This cannot be undone.
review-keys = Keys, in a row: ↑ ↓ move, Enter confirms, a digit chooses its button, 0 says that none fits, and U undoes.
no-such-rows = There are no such rows.
rows-to-list = Rows to list
doubtful-first = Most doubtful first
as-given = In their own order
changed-rows = Changed by the last correction
corrected-rows = Corrected or confirmed
