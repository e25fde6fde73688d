# The page's interface in Brazilian Portuguese, translated by a language model.

## mod.rs

the-analyser = o analisador
the-rules = as regras
fold-inside = Por dentro do modelo
fold-analysis = Como os textos foram analisados
fold-corpus = Um corpus
fold-my-pairs = Meus pares
fold-own-model = Seu próprio modelo
fold-speed = Velocidade neste aparelho
fold-offline = Uso sem internet

## parts.rs

part-on-its-way = Abrindo…
part-missing = Não foi possível baixar esta parte da página.

## task.rs

foreign = Isto parece { $other }, e esta tarefa só conhece { $known }.
foreign-remedy = Julgar com o modelo multilíngue
foreign-corpus = Isto parece { $other }. Só o modelo multilíngue pode julgá-lo: os outros métodos só sabem inglês.
language-another-language = outra língua
tab-entailment = Implicação
tab-similarity = Similaridade
tab-grammar = Gramática
tab-check = Verificar resposta
tab-label = Rotular textos
task = Tarefa

## form.rs

first-text = Primeiro texto
second-text = Segundo texto
second-text-hint = com o que ele é comparado
sentence = Frase
sentence-hint = em português
premise = Premissa
premise-hint = o que você toma como verdade
hypothesis = Hipótese
hypothesis-hint = o que talvez decorra dela
examples = Exemplos
own-texts = Voltar aos meus textos
side-first = primeira frase
side-second = segunda frase
side-sentence = frase
side-source = fonte
side-answer = resposta

## headline.rs

it-scores = A nota é { $score }.
precomputed = Calculado de antemão para este exemplo, até o modelo ficar pronto.
undecided = Não há veredito até que um modelo ou uma prova o dê.
verdict = Veredito
follows = Decorre da premissa.
may-be-so = Pode ser ou não ser.
contradicts = Contradiz a premissa.
does-not-follow = Não decorre da premissa.
likely-follows = Provavelmente decorre.
likely-open = A premissa provavelmente deixa isso em aberto.
likely-contradicts = Provavelmente contradiz a premissa.
likely-does-not-follow = Provavelmente não decorre.
close-call = Quase um empate entre { $first } e { $second }.
verdict-changed = O modelo maior, { $model }, assumiu e mudou o veredito, que era “{ $before }”.
has-proof = , que tem uma prova que nenhum modelo confirmou ainda

according-to = Segundo
probabilities = As probabilidades de { $model }

## reason.rs

finding-reason = Procurando as palavras que decidiram…
no-one-word = Isto não se decide por poucas palavras.
find-sentence = Achar esta frase na premissa
turn-without = E se a { $side } não dissesse “{ $old }”?
turn-instead = E se a { $side } dissesse “{ $new }” em vez de “{ $old }”?

## loading.rs

load-question = Carregar { $name }?
load = Carregar { $name }
starting = Iniciando { $name }…
loading = Carregando { $name }: { $done } de { $total } MB, guardados para a próxima visita
cannot-run = Não foi possível executar { $name }.
try-again = Tentar de novo
site-model = o modelo deste site

## consent.rs

analyser-size = O provador e a maioria das regras precisam dele. São cerca de 18 MB.
task-size = São cerca de 20 MB.
model-crashed = A última visita terminou durante o carregamento, talvez por falta de memória.
encoder-size = São cerca de { $megabytes } MB, guardados para a próxima visita.
larger-size = É mais lento e mais certeiro. São cerca de { $megabytes } MB, guardados para a próxima visita.
custom-size = É um download grande, guardado para a próxima visita.
not-on-this-site = Este site não o tem.

## handle.rs

worker-dead = Seu processo parou de responder, talvez por falta de memória.
worker-refused = Este navegador não iniciou o processo. Abra a página por http.
worker-failed = O seu worker parou, talvez por falta de memória. Feche outras abas e tente de novo.
worker-not-downloaded = Não foi possível baixar os seus arquivos. Verifique a conexão e tente de novo.
download-stalled = O download parou. Verifique a conexão e tente de novo.
page-updated = A página foi atualizada. Recarregue-a.
not-loaded = Um método necessário ainda não carregou. Tente de novo depois que ele carregar.
worker-stopped = O processo parou antes de terminar.

## share.rs

share = Link para isto
share-hint = O texto fica na parte depois de #, que nenhum servidor vê.
copy = Copiar
copied = ✓ Copiado
link-too-new = Este link é de uma versão mais nova da página, e esta não consegue lê-lo.
too-much-to-keep = Isto é mais do que a aba consegue guardar ao recarregar. Baixe seus resultados antes de recarregar ou sair.
link-of-other-model = Este link foi feito com { $linked }, que não o julgou aqui. O veredito pode ser outro.
link-cut = Este link perdeu o final, e por isso não foi aberto. Peça o link inteiro.
unknown-lesson = Este site não tem uma lição chamada “{ $name }”.

## method.rs

path = { $count ->
        [0] A primeira regra decidiu:
        [1] Uma regra se absteve, e a etapa seguinte decidiu:
       *[other] { $count } regras se abstiveram, e a etapa seguinte decidiu:
    }

## methods.rs

abstaining = { $count ->
        [1] 1 regra se abstém
       *[other] { $count } regras se abstêm
    }
unanswered = { $abstaining }, e { $waiting } métodos não responderam
methods-title = O que cada método diz, e por quê

## evidence.rs

for = A favor
against = Contra
weight-hint = Somado ao logaritmo das chances de implicação

## toolbar.rs

theme-auto = Cores do sistema
theme-light = Claro
theme-dark = Escuro
toolbar = Lições e exibição
lesson = Lição
take-a-lesson = Fazer uma lição…
present = Apresentar
colours = Cores

## offline.rs

offline-unavailable = O navegador só guarda uma página para uso sem internet se ela vier de https ou de localhost. Os modelos ficam guardados mesmo assim.
offline-failed = Um download falhou, ou o navegador está sem espaço. Tente de novo: o que já chegou fica guardado.
offline-keeping = Baixando a página…
offline-outdated = Chegou uma versão mais nova. Feche todas as abas desta página e abra-a mais uma vez com internet.
offline-no-model = A página está guardada. Alguns dos modelos escolhidos ainda não chegaram.
offline-no-room = A página está guardada, mas não há espaço para todos os modelos. Escolha menos.
offline-ready = ✓ Pronto para a aula: tudo funciona sem internet.
offline-ready-in-part = ✓ Pronto para a aula. Só isto ainda precisa de internet: { $names }.
is-kept = ✓ guardado
keep-first = O primeiro modelo para inglês
keep-larger = O modelo maior, para os melhores vereditos e para conferir
keep-multilingual = O modelo para português e outras línguas
keep-grammar = O modelo de gramática
keep-zero-shot = O modelo para rotular
keep-vectors = Os vetores de frases para rotular
keep-multilingual-vectors = Esses vetores para português e outras línguas
offline-hint = A página tem cerca de 70 MB. Baixe-a agora com os modelos escolhidos, e eles funcionarão neste navegador sem internet.
prepare = Preparar para a aula

## benchmark.rs

traffic = { $dispatches } despachos, { $kilobytes } kB
timings-hint = Cada linha é a mediana de { $runs } execuções em um processo, do texto ao veredito. Para comparar motores, mude a opção Motor e meça de novo.
engine = Motor
tokens = Tokens
pairs-at-once = Pares por vez
time-a-pair = ms por par
sent-to-webgpu = Enviado à WebGPU
measuring = Medindo…
measure = Medir o modelo
timings = Tempos

## engine.rs

ran-on = Executado com { $engine } em { $milliseconds } ms.
software-adapter = WebGPU (um adaptador em software)
the-cpu = a CPU

## lesson.rs

step = { $title } · passo { $number } de { $count }
what-will-it-say = O que “{ $method }” vai dizer?
answer-is = A resposta é “{ $verdict }”.
back = ← Voltar
reveal = Revelar
finish = Concluir
next = Próximo →
what-verdict = Qual é o veredito?
guessed-right = ✓ Você acertou.
answer-to-other-pair = As caixas agora têm outro par. Para o de cima, a resposta é “{ $verdict }”.
show-step-pair = Repor o par deste passo

## my_pairs.rs

open = Abrir
remove = Remover
undo-removal = Desfazer a última remoção ou alteração
my-pairs-hint = Guarde o par das caixas acima, com o rótulo que você lhe daria. A lista fica neste navegador.
your-label = Seu rótulo
your-note = Sua nota
keep = Guardar este par
hand-in = Baixar como tarefa
list-lost = Este navegador não guardou a lista. Baixe-a antes de sair.

## own_model.rs

bundle-before = Escolha todos os arquivos que
bundle-after = escreveu. Eles ficam neste aparelho.
your-model = seu modelo
your-model-title = Seu modelo
page-model = O modelo desta página

## proof.rs

arrows = ↑ pode ficar mais geral, ↓ mais específico, = nenhum dos dois. Um verificador conferiu cada passo.
it-is-false = É falso que
upward = crescente
downward = decrescente
flat = nem crescente nem decrescente

## analysis.rs

the-side = A { $side }
parse-of = A análise da { $side }, que também está na tabela abaixo
as-table = A { $side } em tabela
no-analysis = O analisador não respondeu.
too-long = Os textos são longos demais para mostrar palavra por palavra.
as-question = A hipótese como pergunta:
no-entities = Não tem entidades.
masks = Máscaras
triples = Triplas
formula = Fórmula
column-word = palavra
column-lemma = lema
column-tag = etiqueta
column-relation = relação
column-head = núcleo
column-entity = entidade

## what_if.rs

moved = Vereditos que mudaram: { $count } de { $all }.
edit-in = Mudou na { $side }:
edit-negate = Negar
edit-number = Mudar um número
edit-roles = Trocar os papéis
what-if = E se
what-if-title = E se…
swap = Inverter
pin = Fixar este par
none-moved = Nenhum veredito mudou.
pinned-premise = Premissa fixada
pinned-hypothesis = Hipótese fixada
back-to-pinned = Voltar ao par fixado

## corpus/mod.rs

judged = { $name }: { $done } de { $pairs } pares julgados
drop = Solte aqui um arquivo de pares, ou escolha um: CSV, TSV, JSON Lines, XML ou planilha. Ele fica neste aparelho.
use-sample = Usar uma amostra: os casos de teste do provador
with-model = Com o modelo, que é mais lento
read-again = Ler de novo
stop = Parar
download-verdicts = Baixar os vereditos
download-so-far = Baixar os vereditos até aqui
not-judged-yet = Ainda não foi julgado.
reading-file = Lendo o arquivo…
file-changed = O arquivo mudou. Escolha-o de novo: as opções ficam como estão.
file-not-kept = Era grande demais para ser guardado ao recarregar. Escolha-o de novo.

## corpus/cascade.rs

earlier = Tentar { $rule } antes
right-of-all = : { $right } de { $all }
own-cascade = Monte sua própria cascata
own-cascade-hint = Vence a primeira regra que decidir. O Naive Bayes é ajustado de novo nos pares de treino que as regras deixam.
on-training = Nos pares de treino
on-others = Nos demais
train-on = Treinar com
overlap-from = lexical-overlap diz sim a partir de
low-under = O Naive Bayes considera baixa a sobreposição abaixo de
fit-threshold = Ajustar esse limiar

## corpus/layout.rs

column-hint = nome ou número da coluna
sheet-hint = nome da aba
meanings = O que os rótulos significam
sheet = Aba
encoding = Codificação
no-header = Sem cabeçalho
layout = Como ler o arquivo
last-layout = Usar as opções de leitura do arquivo anterior

## corpus/pairs.rs

gold = rótulo
disagrees = Só onde { $method } discorda de
listed = { $first } a { $last } de { $total }
see-why = Ver por quê
its-pairs = Seus pares
any-pair = (qualquer par)
earlier-pairs = ← Anteriores
later-pairs = Seguintes →
pairs = Pares

## corpus/scores.rs

cell = { $count }: { $gold }, com o veredito { $answer }
confusion = O que { $method } diz, pelo rótulo do arquivo. Escolha uma célula para ver seus pares.
no-labels = Nenhum par até agora tem rótulo, então não há o que medir.
accuracies = Acurácia onde o método decide, e seu intervalo de 95%
column-method = Método
column-decides = Decide
column-right = Acerta
column-interval = Intervalo
column-ways = Contagem
two-way = 2 classes
three-way = 3 classes
two-way-hint = Contado em duas classes: neutro e contradição são um só rótulo, e a implicação exige probabilidade acima da metade.
column-label = Rótulo

## inside/attention.rs

attention = Seus tokens, e para onde olham
attention-hint = Escolha um token para ver como ele divide sua atenção. Isso mostra para onde o modelo olhou, não o que concluiu.
attention-passage = Desta premissa longa, aparece o trecho que decidiu.
layer = Camada
head = Cabeça

## inside/effects.rs

effects-hint = O número sob uma palavra é o que ela soma às chances logarítmicas de “{ $label }”, que tem { $percent } com todas as palavras. De uma premissa longa, este é o trecho que decidiu.
words-done = { $done } de { $count } palavras
effects = O que cada palavra faz
leave-out = Omitir cada palavra

## inside/mod.rs

no-model-yet = O modelo ainda não respondeu.

## comparison/mod.rs

no-verdict = Ainda não há veredito.
the-same = Dizem quase o mesmo.
not-the-same = Não dizem o mesmo.
grammatical = Parece gramatical.
ungrammatical = Parece agramatical.
cannot-tell = Não sabe dizer.
similarity = similaridade
measures-likeness = Mede semelhança, e pode não ver uma negação ou uma troca de papéis.
networks-are-weak = Não revise seus textos com isto. Estas redes mal superam um cara ou coroa: aprenderam com traduções automáticas, que perderam muitos dos erros.

## comparison/effects.rs

word-effects = O número sob uma palavra é o que o logaritmo das chances de ser gramatical perde quando ela é omitida.

## comparison/features.rs

bias = Todo par parte daqui
features = Atributos
features-hint = Cada atributo soma seu peso vezes sua distância da média
column-feature = Atributo
column-value = Valor
column-mean = Média
column-weight = Peso
column-adds = Soma
margin = No total. Acima de zero, decorre

## comparison/graphs.rs

graphs = Os dois grafos. As tabelas abaixo têm as mesmas relações.

## comparison/matrix.rs

weight-of = O peso de { $name }
matches-for = Correspondências de { $name }
matrix-hint = Uma relação só corresponde às de mesmo nome. As do primeiro texto estão nas linhas, e as do segundo nas colunas. Cada uma conta sua melhor correspondência, em negrito, vezes seu peso. Com estes pesos, a nota é

## What has its English elsewhere: in `index.html`, in the library, or among the examples

frame-title = Sequitur: isto decorre daquilo?
frame-motto = Isto decorre daquilo? Todos os métodos rodam no seu navegador, e seu texto não sai dele.
frame-credits = As regras, o Naive Bayes e as cascatas seguem Souza (2020). Usam o en_core_web_sm do spaCy (MIT, © ExplosionAI), a WordNet 3.0 (© 2006 Princeton University) e as contagens de palavras do SUBTLEX-us (Brysbaert e New 2009). O RoBERTa foi ajustado a partir do nli-MiniLM2-L6-H768 da Sentence Transformers (Apache-2.0), e os vetores de palavras vêm dos modelos MiniLM dela (Apache-2.0). O português usa a OpenWordNet-PT (CC BY-SA 3.0). Qualquer método aqui pode errar.

label-entailment = implicação
label-neutral = neutro
label-contradiction = contradição
label-not-entailment = sem implicação
label-paraphrase = paráfrase
label-not-paraphrase = não é paráfrase
label-acceptable = aceitável
label-unacceptable = inaceitável
label-abstains = abstém-se
label-waiting = aguardando
label-unavailable = indisponível

side-premise = premissa
side-hypothesis = hipótese

engine-automatic = Automático

language-english = inglês
language-portuguese = português
language-spanish = espanhol
language-french = francês
language-german = alemão
language-italian = italiano
language-dutch = holandês

example-a-summary = Um resumo
example-a-changed-number = Um número trocado
example-other-words = Outras palavras
example-swapped-roles = Papéis invertidos
example-a-negation = Uma negação
example-a-proof = Uma prova
example-an-added-claim = Uma afirmação a mais
example-in-portuguese = Em português
example-a-proof-in-english = Uma prova, em inglês
example-a-passive = Uma passiva
example-roles-exchanged = Papéis trocados
example-a-denial = Uma negação
example-nothing-alike = Nada em comum
example-the-same-topic = O mesmo assunto
example-a-sound-sentence = Uma frase correta
example-scrambled-words = Palavras embaralhadas
example-bad-agreement = Erro de concordância

feature-shared-sounds = Sons em comum
feature-rouge-l = ROUGE-L
feature-rouge-2 = ROUGE-2
feature-soft-tf-idf = Soft TF-IDF
feature-shared-words = Palavras em comum
feature-difference-in-length = Diferença de comprimento
feature-wordnet--by-hirst-and-st-onge = WordNet, por Hirst e St-Onge
feature-translation-error-rate = Taxa de erro de tradução
feature-wordnet--by-the-path-s-length = WordNet, pelo comprimento do caminho
feature-agreement-of-numbers = Concordância dos números
feature-wordnet--by-jiang-and-conrath = WordNet, por Jiang e Conrath
feature-shared-names = Nomes em comum
feature-wordnet--by-leacock-and-chodorow = WordNet, por Leacock e Chodorow
feature-wordnet--by-wu-and-palmer = WordNet, por Wu e Palmer
feature-wordnet--by-resnik = WordNet, por Resnik
feature-longest-common-subsequence = Maior subsequência comum
feature-wordnet--by-lin = WordNet, por Lin
feature-wordnet--by-lesk = WordNet, por Lesk

method-best = Uma prova cuja leitura o modelo confirme, e senão o modelo mais certeiro para a língua do texto.
method-roberta = Uma rede RoBERTa, ajustada para implicação. Lê os dois textos juntos, inclusive a ordem das palavras.
method-custom-model = Um modelo que o autor deste site escolheu ou treinou.
method-deberta = Uma rede maior que a RoBERTa, e mais certeira.
method-glassbox = Alinha a hipótese à premissa palavra por palavra, e soma o que pesa a favor e contra.
method-bcbi = Uma cascata. Tenta seis regras de saco de palavras, da mais certeira à menos, e depois o Naive Bayes.
method-bacbi = Uma cascata mais longa. Mascara as entidades, acrescenta quatro regras que alinham os textos e termina no Naive Bayes.
method-bayes = Naive Bayes. Pesa quantas palavras os textos têm em comum, e qual tem mais palavras raras.
method-prover = Lógica natural e aritmética. Transforma a premissa, passo a passo, na hipótese ou na sua negação, ou se abstém.
method-different-digits = Diz não quando os dois textos têm números e a hipótese tem um que falta na premissa.
method-digits-in-premise-only = Diz sim quando a premissa tem um número e a hipótese nenhum, como num resumo.
method-longer-hypothesis = Diz não quando a hipótese tem mais palavras que a premissa.
method-lexical-overlap = Diz sim quando os dois textos têm muitas palavras em comum.
method-new-entity = Diz não quando os dois textos têm nomes, datas ou quantias e a hipótese tem um que falta na premissa.
method-empty-hypothesis = Diz sim quando a hipótese só tem nomes e palavras funcionais, e a premissa tem mais.
method-triple-overlap = Diz sim quando triplas de sujeito, relação e objeto têm a mesma relação e muitas palavras em comum.
method-triple-inclusion = Diz sim quando uma oração principal da hipótese é uma das da premissa, admitindo sinônimos e hiperônimos da WordNet.
method-same-subjects = Diz sim quando os dois textos têm os mesmos sujeitos, na mesma ordem.
method-same-objects = Diz sim quando os dois textos têm os mesmos objetos diretos e indiretos.
method-formula-overlap = Diz sim quando a maioria dos átomos da forma lógica da premissa também está na da hipótese. Conta, e não prova nada.
method-svm = Para o português. Uma máquina de vetores de suporte linear sobre dez medidas lexicais e oito da WordNet.
method-equivalence = Pergunta a um modelo se cada texto decorre do outro. Opostos e papéis trocados não decorrem.
method-multilingual = Uma rede DeBERTa para implicação em cem línguas.
method-relations = Para similaridade e paráfrase. Lê cada texto como um grafo de quem faz o quê a quem, e compara os grafos por vetores de palavras.
method-grammar = Uma rede multilíngue, ajustada para achar erros de concordância, crase e ortografia em português.
method-cnn = Para uma frase em português: ela é gramatical? Uma rede convolucional sobre vetores de palavras, pouco melhor que o acaso.
method-bilstm = Para uma frase em português: ela é gramatical? Uma rede recorrente que a lê nos dois sentidos, pouco melhor que o acaso.

## uses/

done-of = { $done } de { $all }
go-on = Continuar
unfinished = Incompleto: { $done } de { $all }
judged-by = Modelo: { $model }.
foreign-encoder-size = Este texto não está em inglês, e por isso precisa do modelo multilíngue. São cerca de { $megabytes } MB, guardados para a próxima visita.
example-on-its-way = Buscando os vereditos deste exemplo…
example-precomputed = Os vereditos deste exemplo foram calculados quando o site foi feito. Os seus textos são julgados neste navegador.
remove-file = Remover { $name }
sources = Fontes
sources-hint = cole-as aqui
pasted-source = Texto colado
answer = Resposta
answer-hint = ou um resumo, a conferir com elas
check-it = Verificar
question = Pergunta
question-hint = se houver uma
drop-sources = Solte documentos aqui, ou escolha-os
drop-sources-hint = PDF, Word, slides, planilhas, páginas da web ou texto. Eles ficam neste aparelho.
drop-answer = Solte aqui o arquivo da resposta ou um log inteiro, ou escolha um
drop-answer-hint = Um log é CSV, JSON ou planilha, como os do ragas, deepeval ou promptfoo.
cannot-read = Não foi possível ler { $name }: { $cause }
cannot-read-all = Não foi possível ler tudo de { $name }: { $cause }
file-too-large = é grande demais, ou está danificado. Divida-o, ou salve-o como texto.
no-log = { $name } foi aberto como uma só resposta, pois não pôde ser lido como log: { $cause }
edit-answer = Editar
show-formatted = Ver formatada
sentence-list = As frases da resposta
sentence-number = Frase { $number }:
choose-sentence = Escolha uma frase para ver os trechos citados.
quote-page = página
log = Log
log-answers = Respostas: { $count }.
log-uses-sources = Conferi-las com as minhas fontes, e não com as do log
log-needs-sources = O log não tem fontes, então elas são conferidas com as suas
report-answers = Respostas
report-sound = Sem nenhuma falha
report-faithfulness = Fidelidade
report-interval = intervalo de 95%
report-failed = Não verificadas
report-chart = Respostas, pela parte das suas afirmações que tem apoio
report-worst = Respostas com falhas, a começar pela pior
report-others = As outras respostas
report-model = Modelo
report-date = Data
report-own-sources = As de cada resposta, no log
supported = sustentada
unjudged = não julgada
unchecked = ainda não verificada
contradicted = contradita
unsupported = sem apoio
support-probability = A probabilidade de apoio é { $percent }.
closest-passage = O trecho mais próximo
nothing-close = Nenhum trecho trata disso.
miscited = A citação está errada. O apoio está em
sources-conflict = As fontes divergem
check-report = Conferido com as fontes
check-caveat = Quem julgou foi um modelo, que pode errar. Leia os trechos citados.
download-report = Baixar o relatório
choices = Opções
choices-hint = uma por linha, com a descrição, se houver, após dois-pontos
several-labels = Um texto pode ter várias
texts = Textos
texts-hint = um por linha
the-reader = o leitor de arquivos
drop-texts = Solte aqui uma tabela ou um arquivo de texto, ou escolha um
drop-texts-hint = CSV, JSON, planilha ou texto simples. Fica neste aparelho.
text-column = Coluna dos textos
label-them = Rotular
click-to-correct = Clique num rótulo para corrigi-lo. As outras linhas aprendem com isso.
corrections-aside = Correções para uma opção que saiu da lista: { $count }. Elas voltam com essa opção.
corrections-moved = As suas correções para “{ $old }” agora valem para “{ $new }”. Se isso é outra coisa, corrija essas linhas de novo.
choices-changed = Estes rótulos são das opções anteriores. Rotule os textos de novo para usar as novas.
download-labels = Baixar os rótulos
not-labelled-yet = Ainda não foi rotulado.
another-choice = Outra…
none-fits = Nenhuma serve
text-is-empty = Este texto está vazio.
text-was-cut = Nem tudo foi lido.
found-by-itself = Achar por mim
open-labeller = Abrir um rotulador salvo
save-labeller = Salvar o rotulador
row-corrected = ✓ corrigida
row-confirmed = ✓ confirmada
row-changed = mudou
row-doubtful = duvidosa
should-be = ✗ Veio com o rótulo “{ $label }”.
rows-changed = Outras linhas que mudaram com isto: { $count }.
accuracy-now = Agora { $percent } estão certos.
list-them = Listá-las
texts-by-label = Textos por rótulo
rows-right = estão certos: { $right } dos { $all } textos que vieram com rótulo.
rows-right-at-first = Eram { $first } antes das suas correções. Das linhas em que você não mexeu, { $right } de { $all } estão certas.
corrections-taught = Linhas com que ele aprendeu: { $count }.
forget-corrections = Esquecê-las
really-forget = Remover todas as suas correções? Não há como desfazer.
review-keys = Teclas, numa linha: ↑ ↓ movem, Enter confirma, um algarismo escolhe o seu botão, 0 diz que nenhuma serve, e U desfaz.
no-such-rows = Não há linhas assim.
rows-to-list = Linhas a listar
doubtful-first = As mais duvidosas primeiro
as-given = Na ordem original
changed-rows = Mudadas pela última correção
corrected-rows = Corrigidas ou confirmadas
example-a-summary = Um resumo
example-a-table = Uma tabela
example-a-chat = Uma conversa
example-support-tickets = Chamados de suporte
example-headlines = Manchetes
example-a-school-s-inbox = A caixa de entrada de uma escola

## The rules of a proof

rule-premise = premissa
rule-assumption = suposição
rule-only = somente
rule-contraposition = contraposição
rule-running-total = saldo
rule-total = total
rule-product = produto
rule-division = divisão
rule-change = variação
rule-share = proporção
rule-difference = diferença
rule-duration = duração
rule-conversion = conversão
rule-comparison = comparação
rule-calendar = calendário
rule-substitution = substituição
rule-quantifier = quantificador
rule-exclusion = exclusão
rule-converse = conversa
rule-conjunction = conjunção
rule-disjunction = disjunção
rule-same-scene = mesma cena
rule-syllogism = silogismo
rule-detachment = modus ponens
rule-deletion = remoção
rule-insertion = inserção
rule-negation = negação
rule-possession = posse
rule-implication = implicação
rule-transitivity = transitividade
rule-change-of-subject = troca de sujeito
rule-mention = menção
rule-attachment = ligação
