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

## benchmark.rs

engine = Engine
tokens = Tokens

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

## proof.rs

arrows = ↑ may become more general, ↓ more specific, = neither. A checker has verified every step.
it-is-false = It is false that
upward = upward
downward = downward
flat = neither upward nor downward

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

## inside/attention.rs

attention = Its tokens, and where they look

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

foreign-encoder-size = This text is not in English, so it needs the multilingual model. That is about { $megabytes } MB, and is kept for your next visit.
sources = Sources
answer = Answer
choices = Choices
texts = Texts
