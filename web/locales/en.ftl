# The page's interface. A message that is added here needs its like in pt.ftl.

## mod.rs

the-analyser = the analyser
the-rules = the rules
fold-inside = Inside the model
fold-analysis = How the texts were analysed
fold-corpus = A corpus
fold-my-pairs = My pairs
fold-own-model = Your own model
fold-speed = Speed on this device
fold-offline = Offline use

## parts.rs

part-on-its-way = Opening…
part-missing = This part of the page could not be downloaded.

## task.rs

foreign = This looks like { $other }, and this task knows only { $known }.
foreign-remedy = Judge it with the multilingual model
foreign-corpus = This looks like { $other }. Only the multilingual model can judge it: the other methods know only English.
tab-entailment = Entailment
tab-similarity = Similarity
tab-grammar = Grammar
tab-check = Check an answer
tab-label = Label texts
task = Task

## form.rs

first-text = First text
second-text = Second text
second-text-hint = what it is compared with
sentence = Sentence
sentence-hint = in Portuguese
premise = Premise
premise-hint = what you take as true
hypothesis = Hypothesis
hypothesis-hint = what might follow
examples = Examples
own-texts = Back to my texts
side-first = first text
side-second = second text
side-sentence = sentence
side-source = source
side-answer = answer

## headline.rs

it-scores = It scores { $score }.
precomputed = Precomputed for this example, until the model is ready.
undecided = There is no verdict until a model or a proof gives one.
verdict = Verdict
follows = It follows.
may-be-so = It may or may not be so.
contradicts = It contradicts the premise.
does-not-follow = It does not follow.
likely-follows = It probably follows.
likely-open = The premise probably leaves it open.
likely-contradicts = It probably contradicts the premise.
likely-does-not-follow = It probably does not follow.
close-call = A close call between { $first } and { $second }.
verdict-changed = The larger model, { $model }, has taken over, and changed the verdict from “{ $before }”.
has-proof = , which has a proof that no model has confirmed yet

according-to = According to
probabilities = The probabilities of { $model }

## reason.rs

finding-reason = Finding the words that decided…
no-one-word = No few words decide this.
find-sentence = Find this sentence in the premise
turn-without = What if the { $side } did not say “{ $old }”?
turn-instead = What if the { $side } said “{ $new }” for “{ $old }”?

## loading.rs

load-question = Load { $name }?
load = Load { $name }
starting = Starting { $name }…
loading = Loading { $name }: { $done } of { $total } MB, kept for your next visit
cannot-run = Cannot run { $name }.
try-again = Try again
site-model = this site’s model

## consent.rs

analyser-size = The prover and most rules need it. It is about 18 MB.
task-size = It is about 20 MB.
model-crashed = The last visit ended while it was loading, perhaps for lack of memory.
encoder-size = It is about { $megabytes } MB, and is kept for your next visit.
larger-size = It is slower and more accurate, about { $megabytes } MB, and is kept for your next visit.
custom-size = It is a large download, and is kept for your next visit.
not-on-this-site = This site does not have it.

## handle.rs

worker-dead = Its worker stopped answering, perhaps for lack of memory.
worker-refused = This browser would not start a worker. Open the page over http.
worker-failed = Its worker stopped, perhaps for lack of memory. Close other tabs, and try again.
worker-not-downloaded = Its files could not be downloaded. Check the connection, and try again.
download-stalled = The download has stalled. Check the connection, and try again.
page-updated = The page has been updated. Reload it.
not-loaded = A method that this needs has not loaded. Try again once it has.
worker-stopped = The worker stopped before it was done.

## share.rs

share = Link to this
share-hint = The text is in the part after #, which no server sees.
copy = Copy
copied = ✓ Copied
link-too-new = This link is from a newer version of the page, which this one cannot read.
too-much-to-keep = This is more than the tab can keep over a reload. Download your results before you reload or leave.
link-of-other-model = This link was made with { $linked }, which has not judged it here. The verdict may differ.
link-cut = This link has lost its end, so it was not opened. Ask for the whole of it.
unknown-lesson = This site has no lesson named “{ $name }”.

## method.rs

path = { $count ->
        [0] Its first rule decided:
        [1] One rule abstained, and the next stage decided:
       *[other] { $count } rules abstained, and the next stage decided:
    }

## methods.rs

abstaining = { $count ->
        [1] 1 rule abstains
       *[other] { $count } rules abstain
    }
unanswered = { $abstaining }, and { $waiting } methods have not answered
methods-title = What each method says, and why

## evidence.rs

for = For
against = Against
weight-hint = Added to the log odds of entailment

## toolbar.rs

theme-auto = System colours
theme-light = Light
theme-dark = Dark
toolbar = Lessons and display
lesson = Lesson
take-a-lesson = Take a lesson…
present = Present
colours = Colours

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
keep-larger = The larger model, for the best verdicts, Check and Label
keep-multilingual = The model for Portuguese and other languages
keep-grammar = The model for Grammar
offline-hint = The page is about 70 MB. Download it now with the chosen models, and they will work in this browser with no network.
prepare = Prepare for class

## benchmark.rs

traffic = { $dispatches } dispatches, { $kilobytes } kB
timings-hint = Each row is the median of { $runs } runs in one worker, from text to verdict. To compare engines, change the Engine setting and measure again.
engine = Engine
tokens = Tokens
pairs-at-once = Pairs at once
time-a-pair = ms a pair
sent-to-webgpu = Sent to WebGPU
measuring = Measuring…
measure = Measure the model
timings = Timings

## engine.rs

ran-on = Ran on { $engine } in { $milliseconds } ms.
software-adapter = WebGPU (a software adapter)
the-cpu = the CPU

## lesson.rs

step = { $title } · step { $number } of { $count }
what-will-it-say = What will “{ $method }” say?
answer-is = The answer is “{ $verdict }”.
back = ← Back
reveal = Reveal
finish = Finish
next = Next →
what-verdict = What is the verdict?
guessed-right = ✓ You guessed right.
answer-to-other-pair = The boxes now hold another pair. For the one above, the answer is “{ $verdict }”.
show-step-pair = Put the step’s pair back

## my_pairs.rs

open = Open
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

## proof.rs

arrows = ↑ may become more general, ↓ more specific, = neither. A checker has verified every step.
it-is-false = It is false that
upward = upward
downward = downward
flat = neither upward nor downward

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

## what_if.rs

moved = Verdicts that moved: { $count } of { $all }.
edit-in = Changed in the { $side }:
edit-negate = Negate
edit-number = Change a number
edit-roles = Exchange roles
what-if = What if
what-if-title = What if…
swap = Swap
pin = Pin this pair
none-moved = No verdict has moved.
pinned-premise = Pinned premise
pinned-hypothesis = Pinned hypothesis
back-to-pinned = Back to the pinned pair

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

attention = Its tokens, and where they look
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

## comparison/mod.rs

no-verdict = There is no verdict yet.
the-same = They say much the same.
not-the-same = They do not say the same.
grammatical = It seems grammatical.
ungrammatical = It seems ungrammatical.
cannot-tell = It cannot tell.
similarity = similarity
measures-likeness = It measures likeness, and can miss a denial or a change of roles.
networks-are-weak = Do not check your writing with this. These networks are barely better than a coin: they learnt from machine translations, which had lost many of their errors.

## comparison/effects.rs

word-effects = The number under a word is what the log odds of being grammatical lose when it is left out.

## comparison/features.rs

bias = Every pair starts from here
features = Features
features-hint = Each feature adds its weight times its distance from the mean
column-feature = Feature
column-value = Value
column-mean = Mean
column-weight = Weight
column-adds = Adds
margin = In all. Above zero, it follows

## comparison/graphs.rs

graphs = The two graphs. The tables below have the same relations.

## comparison/matrix.rs

weight-of = The weight of { $name }
matches-for = Matches for { $name }
matrix-hint = Relations match only those of the same name. The first text's go down, and the second's across. Each counts its best match, in bold, times its weight. With these weights the score is

## uses/

done-of = { $done } of { $all }
go-on = Go on
unfinished = Not finished: { $done } of { $all }
judged-by = Judged by { $model }.
foreign-encoder-size = This text is not in English, so it needs the multilingual model. That is about { $megabytes } MB, and is kept for your next visit.
example-on-its-way = Getting the verdicts on this example…
example-precomputed = The verdicts on this example were computed when the site was made. Your own texts are judged in this browser.
remove-file = Remove { $name }
sources = Sources
sources-hint = paste them here
pasted-source = Pasted text
answer = Answer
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
choices = Choices
choices-hint = one on each line, with any description after a colon
several-labels = A text may have several
texts = Texts
texts-hint = one on each line
the-reader = the reader of files
drop-texts = Drop a table or a text file here, or choose one
drop-texts-hint = CSV, JSON, a workbook or plain text. It stays on this device.
text-column = Their column, if it is not found
label-them = Label them
click-to-correct = Click a label to correct it.
corrections-aside = Corrections to a choice that is no longer listed: { $count }. They come back with that choice.
corrections-moved = Your corrections to “{ $old }” now count for “{ $new }”. If that is another question, correct those rows again.
choices-changed = These labels are for the earlier choices. Label the texts again to use the new ones.
download-labels = Download the labels
not-labelled-yet = It was not labelled yet.
another-choice = Another…
none-fits = None fits.
text-is-empty = This text is empty.
text-was-cut = Only its start was read.
