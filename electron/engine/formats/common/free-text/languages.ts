// The words by which a plain handoff is read, in each language. Each entry is a regular expression, matched
// without regard to case or accents. A language needs only the entries that differ from English.

export interface Words {
  /** Set for a language that puts no spaces between words, or joins particles to them. */
  isUnspaced?: boolean;

  // Headings and labels of steps, the most telling first.
  /** The one thing to do now. */
  firstStep?: string;
  nextSteps?: string;
  nextSession?: string;
  /** How to take the work up, which is more often a routine than a step. */
  resume?: string;
  /** Work that is left, in no promised order. */
  remaining?: string;
  /** Heads a plan as often as something else, so its section is shown and no step is taken from it. */
  hint?: string;
  /** Heads things that are amiss, and need not be work. */
  trouble?: string;
  /** Heads what is to be known, and not done. */
  advice?: string;
  /** Verbs that ask for work. */
  action?: string;
  /** Opens a step that need not be taken, or not yet. */
  proposal?: string;
  /** Says of a list that it holds things to choose from. */
  choice?: string;
  /** Marks a section as work to leave alone. */
  notNow?: string;
  /** Opens a status that says that the work is over. */
  finished?: string;
  /** Marks a section as being about the past. */
  past?: string;
  /** Opens a sentence that gives the next step. */
  announces?: string;
  /** A subheading that only groups steps. */
  priority?: string;
  /** With `thisFile` or a document's name, a step that only says what to read. */
  read?: string;
  thisFile?: string;
  /** Opens an item that forbids something. */
  forbid?: string;
  none?: string;

  // Other headings and labels.
  questions?: string;
  /** Heads the commands that check the work, alone or with `verifyFiller`. */
  verify?: string;
  verifyFiller?: string;
  goal?: string;
  topic?: string;
  state?: string;
  decisions?: string;
  gotchas?: string;
  /** Stands in where there is no goal. */
  summary?: string;
  branch?: string;
  commit?: string;
  /** Labels a date wherever it stands. */
  updated?: string;
  /** Labels a date near the top. */
  date?: string;
  /** These two may stand beside a label without changing what it is about. */
  current?: string;
  filler?: string;
  /** What these files are called. */
  handoff?: string;
  /** Joins two subjects in one heading. */
  and?: string;
  /** More words that say nothing in a title. */
  generic?: string;
  template?: string;
  /** Twelve, divided by spaces. */
  months?: string;
}

export const LANGUAGES: Record<string, Words> = {
  English: {
    firstStep:
      '(immediate|exact|very|first) (recommended )?next( \\w+)?|next (immediate|exact|concrete|recommended) \\w+|next (\\w+ )?(step|action|task|move)|' +
      '(do|fix|start with) (this |these )?(now|first)|do this next|first (step|action|task|thing|deliverable)s?|immediate (actions?|tasks?|priorit(y|ies)|steps?|todos?)|resume (point|at)',
    nextSteps:
      'next (\\w+ ){0,2}(steps|actions|tasks|moves|priorit(y|ies)|work|items?|goals?|objectives?|things?|todos?|slice|milestone)|' +
      "(up|do|work on|build|recommended|suggested|likely|comes?|happens?|done) next|next up|what( is|'?s) next|action items?|^next$",
    nextSession:
      '^next(?= \\w)|next (session|agent|chat|time|phase|sprint)( (should|goals?|focus|plan|priorities))?|(goals?|focus|plan) for (the )?(next|new) (session|chat|agent)|^your (task|goal|job|mission)s?|immediate goal',
    resume:
      '(how )?(to|on) (resume|continue)|(when|on) resuming|resume (here|instructions|steps|plan|checklist|flow)|^resume$|(stopping|continuation|restart) point|' +
      '(start|continue|pick up|pickup) (from )?here|where to (start|pick up|continue|resume)|pick(ing)? (it |this )?up',
    remaining:
      "(still )?remaining( (validation|verification|checks))?|priority (work|tasks|items|actions|fixes)|^planned( work| tasks)?$|to ?dos?( list)?|(still )?pending|outstanding|unfinished|incomplete|what( is|'?s) (still )?(left|remaining|pending)( (to do|for \\w+))?|" +
      'what remains|still missing|(still|left) to do|still (open|needed|required)( before .*)?|(work|task|open) queue|plan of (attack|action)|action plan|open (items|tasks|work|threads|todos)|(what )?(still )?needs (to be (done|fixed)|doing|fixing)|not yet done|not done( yet)?|follow ups?|' +
      '(left|remaining( work)?) (for|before) .*|priorities|(recommended|suggested) (work |build |implementation )?order( of work)?',
    hint: '^(recommended|suggested|proposed)|plan|steps?|tasks?|in progress|roadmap|^(now|open)$|missing|not (yet )?\\w+ed|first',
    advice:
      'notes?|context|background|tips?|reminders?|commands|files|references?|reading|prerequisites|why|goal|criteria',
    trouble: 'risks?|issues?|problems?|limit(ation)?s?|gaps|debt',
    action:
      '(re ?)?(add|address|apply|ask|audit|begin|build|capture|change|check|choose|clean|commit|compare|complete|configure|confirm|connect|consolidate|continue|convert|create|debug|decide|define|delete|deploy|design|diagnose|draft|enable|ensure|evaluate|execute|expand|' +
      'extend|extract|find|finish|fix|generate|get|implement|improve|install|integrate|investigate|launch|make|measure|merge|migrate|move|pick|port|prepare|proceed|publish|push|refactor|' +
      'remove|rename|replace|resolve|restart|resume|review|run|send|set|ship|split|start|switch|test|try|update|upgrade|validate|verify|wait|wire|write)',
    proposal:
      'optional(ly)?|consider|maybe|perhaps|possibly|potentially|ideas?|option \\w|either|(only )?if(?= )(?! (you are |you.re )?(continuing|resuming|picking))|eventually|low priority',
    choice:
      'optional|options|(two|three|several) (\\w+ )?(ways|paths|directions|starting points)|ideas|possible|potential|candidates?|alternatives|(pick|choose) (one|from|any)|no (particular|specific) order|if (desired|needed|wanted|you want)|not (required|requested|started without)',
    notNow:
      "out of scope|not in (scope|stage|phase|mvp|v\\d)|non goals?|^(do not|don'?t|never|avoid)|not to \\w+|not (now|today|next|for (now|today|this))|(do not|don'?t) (do|redo|start|touch|build|implement|begin)|" +
      "won'?t|deferred|postponed|parked|later|long term|future|nice to have|backlog",
    finished:
      '(all |task |work )?(done|completed?|finished|shipped|merged|closed|resolved)|nothing (is )?(left|remains)|no (work|steps?) (is |are )?(left|remain(s|ing)?)',
    past: 'already|(?<!(not|un|be|being) ?(yet )?)(merged|done|completed|finished|shipped|resolved|answered|closed)|previous(ly)?|prior|earlier|older|old|history|historical|archived?|superseded|obsolete|change ?log',
    announces:
      '(the |your )?(\\w+ )?next (\\w+ )?(step|task|action|thing to do|job) (is|should be|will be)( to)?|what(( is|.s) left| remains)( to do)? is|(next|remaining)(?=: )',
    priority:
      'immediate(ly)?|urgent|critical|(high(est)?|top|medium|first)( priority)?|priority|priorities|short term|near term|now|today|first|must( do| have)?|required|recommended|in( priority)? order|ordered|p\\d',
    read: '(re ?)?read|skim|review|open|see|load|consult|inspect|start (by reading|with)|familiari[sz]e',
    thisFile: 'this (\\w+ )?(file|doc|document|note|handoff|handover)|the (handoff|handover|above)|readme',
    forbid: "do not|don'?t|never|avoid",
    none: 'none|nothing|n/a|no (\\w+ ){0,2}(questions|blockers|steps|tasks|issues|work|items|actions?)',
    questions:
      '(open|unresolved|outstanding|pending|unanswered) (\\w+ ){0,2}(questions?|decisions?)|to (confirm|decide) (with|before)|questions? (for|to)|^questions$|blockers?|' +
      'decisions? (needed|required|pending|to make)|(blocked|waiting) (on|for) (the )?(user|owner|you|human)|needs? (user |human |your )?(input|decision)',
    verify: 'verif(y|ying|ied|ications?)|tests?|testing|tested|validat(e|ed|ing|ion)|checks?|gates?|qa',
    verifyFiller:
      'how|to|run|running|re ?run|build(ing)?|lint|commands?|checklist|plan|results?|quality|smoke|sanity|unit|integration|e2e|automated|manual|regression|acceptance|performed|done|completed|passed|passing|evidence|baseline|suites?|full|complete|strict|linting|instructions|expectations|required|recommended|so|far|already|what|was|it|everything|changes|your|locally|before \\w+|after \\w+',
    goal: 'goals?|objectives?|mission|original (task|request)|working on|focus',
    topic: 'topic|title|subject|task|feature|session name',
    state:
      'state( of play)?|status|progress|summary|overview|tl;? ?dr|snapshot|metadata|situation|where (we|things|i|it) (are|am|stands?|left off|stopped)',
    decisions: 'decisions|gotchas|pitfalls|traps',
    gotchas:
      "gotchas?|pitfalls?|traps?|caveats?|warnings?|watch outs?|known (issues|problems)|lessons|constraints|(did ?n[o']?t|does ?n[o']?t) work|failed (approaches|attempts)|dead ends|to avoid|anti patterns",
    summary: 'summary|context|overview|background|task',
    branch: 'branch',
    commit: 'commit|head|sha|hash|tip',
    updated: 'updated?|modified|refreshed|revised|edited|as of',
    date: 'date|dated|time ?stamp|generated|created|written|saved|prepared|time|when',
    current: 'current(ly)?|active|last|latest|newest|most recent|final|git|working|at handoff',
    filler:
      'the|this|of|on|at|in|for|and|name|id|short|local|work|feature|verified|pushed|known|good|repo|repository|project|session|handoff|handover|' +
      'snapshot|document|doc|file|utc|key|main|primary|overall|quick|executive|made|items?|tasks?|steps|info',
    and: 'and|or',
    handoff: 'hand ?(off|over)s?|next session|continuation|continue( from)?( here)?|resume|checkpoint',
    generic:
      'session|latest|last|next|here|start|context|for|to|from|the|a|and|of|new (session|chat)|claude|code|codex|cursor|gemini|ai|llm|agents?|chat|md|json|ya?ml|notes?|memo|documents?|documentation|docs?|guide|summary|report|log|project|progress|compact|current|state|status|what|s|where|we|are|dev|developer|development|engineering|technical|work in|steps|prompt|brief|file|read (this |me )?first|updated|living|specification|record|v\\d+',
    template: 'templates?|example|sample|skeleton|boilerplate',
  },
  Spanish: {
    firstStep:
      '(próxim[oa]|siguiente|primera?) (paso|acción|tarea|trabajo)|(paso|acción|tarea) (siguiente|inmediat[oa])',
    nextSteps:
      '(próxim[oa]s|siguientes) (pasos|acciones|tareas)|pasos (siguientes|a seguir)|(qué|lo que) sigue|^siguiente$',
    nextSession: 'próxima sesión|siguiente sesión|^(próxim[oa]|siguiente)s?',
    resume: '(cómo|para|dónde) (retomar|continuar|seguir)',
    remaining: '(tareas |trabajo )?pendientes?|por hacer|(qué|lo que) (falta|queda)',
    notNow: 'fuera de(l)? alcance|no (hacer|tocar)|más adelante|futuro',
    finished: 'completad[oa]|terminad[oa]|finalizad[oa]|hecho',
    past: 'completad[oa]s?|hecho|fusionad[oa]s?|mergead[oa]s?|resuelt[oa]s|anterior(es)?|historial',
    priority: 'inmediat[oa]s?|urgente|prioritari[oa]s?|(alta )?prioridad( alta)?|corto plazo|en orden',
    read: 'leer?|lea|revisar?',
    thisFile: 'este (archivo|documento|fichero)',
    forbid: 'no \\w+[aei]r|nunca',
    none: 'ningun[oa]|nada',
    choice: 'opciones|opcional(es)?|ideas|posibles|propuestas?',
    questions:
      '(preguntas|dudas|decisiones|cuestiones) (abiertas|pendientes)|bloqueos|bloqueantes|bloqueadores',
    verify: '(cómo |comandos de )?(verifica(r|ción|ciones)|valida(r|ción)|pruebas|probar)',
    goal: 'objetivos?',
    gotchas: 'advertencias?|trampas?|problemas conocidos|precauciones',
    summary: 'resumen|contexto',
    topic: 'tema|título|tarea',
    state: 'estado|resumen|dónde (estamos|quedamos)',
    decisions: 'decisiones',
    branch: 'rama',
    updated: 'actualiza(do|ción)',
    date: 'fecha|generado|creado|escrito',
    current: 'actual|activa|últim[oa]',
    filler: 'de|del|la|el|hora|trabajo|proyecto|sesión',
    and: 'y|e',
    handoff: 'traspaso|relevo|transferencia',
    generic: 'de|del|para|la|documento|notas|proyecto|sesión|estado|actual|contexto|resumen|próxima',
    template: 'plantilla',
    months: 'enero febrero marzo abril mayo junio julio agosto sep?tiembre octubre noviembre diciembre',
  },
  French: {
    firstStep: '(prochaine|première) (étape|action|tâche)|étape suivante',
    nextSteps: 'prochaines (étapes|actions|tâches)|étapes suivantes|^(la )?suite$',
    nextSession: 'prochaine session|^prochaine?s?',
    resume: '(pour|comment|où) reprendre',
    remaining:
      '(ce qui |ce qu.il )?(reste )?à faire|(travail|travaux|tâches) restante?s?|ce qui reste|en attente',
    notNow: 'hors (périmètre|scope)|(à )?ne pas \\w+|plus tard',
    past: 'déjà|terminée?s?|fusionnée?s?|résolue?s|précédente?s?|historique',
    priority: 'immédiate?s?|priorité( haute)?|court terme|dans l.ordre',
    read: '(re)?lire|lisez|lis',
    thisFile: 'ce (fichier|document)',
    forbid: 'ne (pas|jamais)',
    none: 'aucune?|rien',
    choice: 'options|optionnel(le)?s?|idées|pistes|possibles|propositions?',
    questions:
      '(questions|décisions) (ouvertes|en suspens|en attente|à prendre)|blocages|(points )?bloquants',
    verify: '(comment )?(vérifi(er|cations?)|tester)',
    goal: 'objectifs?|but',
    gotchas: 'pièges?|points? d.attention|problèmes connus',
    summary: 'résumé|contexte',
    topic: 'sujet|titre|tâche',
    state: 'état( des lieux)?|statut|où (on en est|nous en sommes)',
    decisions: 'décisions',
    branch: 'branche',
    updated: 'mise? à jour',
    date: 'généré|créé|rédigé|écrit',
    current: 'actuel(le)?|courante?|derni(er|ère)',
    filler: 'du|le|travail|projet',
    and: 'et',
    handoff: 'passation|reprise',
    generic: 'du|projet|état|actuel|contexte|technique',
    template: 'modèle|gabarit',
    months: 'janvier février mars avril mai juin juillet août septembre octobre novembre décembre',
  },
  Portuguese: {
    firstStep: '(próxim[oa]|primeir[oa]) (passo|ação|tarefa|etapa|trabalho)',
    nextSteps: 'próxim[oa]s (passos|ações|tarefas|etapas)|(fazer|faria) a seguir|^a seguir$',
    nextSession: 'próxima (sessão|retomada)',
    resume: '(como|para|onde) (retomar|continuar)',
    remaining: 'pendências?|(tarefas )?pendentes?|o que (ainda )?falta( fazer)?|a fazer',
    notNow: 'fora d[eo] escopo|não (fazer|mexer)',
    past: 'concluíd[oa]s?|feito|mesclad[oa]s?|resolvid[oa]s|histórico',
    priority: 'imediat[oa]s?|(alta )?prioridade( alta)?|curto prazo|em ordem',
    read: 'ler|leia',
    thisFile: 'es[st]e (arquivo|ficheiro|documento)',
    forbid: 'não',
    none: 'nenhuma?',
    choice: 'opções|opcion(al|ais)|ideias|possíveis|propostas?',
    questions: '(perguntas|questões|dúvidas|decisões) (em aberto|abertas|pendentes)|bloqueios',
    verify: 'verificaç(ão|ões)|validaç(ão|ões)|testes|testar',
    topic: 'assunto|tarefa',
    state: 'resumo|onde (paramos|parou|estamos)',
    decisions: 'decisões',
    gotchas: 'armadilhas|problemas conhecidos|cuidados',
    summary: 'resumo',
    branch: 'ramo',
    updated: 'atualiza(do|ção)',
    date: 'data|gerado|criado',
    current: 'atual|ativa',
    filler: 'do|da|em|trabalho|projeto|sessão',
    handoff: 'passagem|repasse',
    generic: 'do|da|projeto|sessão|atual|resumo',
    months: 'janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro',
  },
  Catalan: {
    firstStep: '(proper|pròxim|següent) pas|pas següent',
    nextSteps:
      '(propers|pròxims|següents) passos|passos següents|(properes|pròximes|següents) (tasques|accions)',
    nextSession: '(propera|pròxima|següent) sessió|^(propera?|següent)',
    resume: '(com|per|on) (reprendre|continuar)',
    remaining: '(tasques |feina )?pendents?|què (falta|queda)( per fer)?|per fer',
    notNow: 'fora d.abast|no fer',
    past: 'fet|completats?|fusionada',
    read: 'llegir|llegeix',
    thisFile: 'aquest (fitxer|arxiu|document)',
    none: 'cap',
    choice: 'opcions|idees|possibles',
    questions: '(preguntes|qüestions|decisions) (obertes|pendents)|bloquejos',
    verify: 'verificació|proves',
    goal: 'objectius?',
    gotchas: 'advertiments?|paranys?',
    summary: 'resum',
    state: 'estat|resum|on som',
    branch: 'branca',
    updated: 'actualitza(t|ció)',
    current: 'últim|darrera?',
    filler: 'treball|projecte|sessió',
    handoff: 'traspàs|relleu',
    generic: 'projecte|sessió|estat',
    months: 'gener febrer març abril maig juny juliol agost setembre octubre novembre desembre',
  },
  Italian: {
    firstStep: 'prossim[oa] (passo|step|azione)',
    nextSteps: 'prossim[ie] (passi|step|azioni|attività)',
    nextSession: 'prossima sessione|^prossim[oaie]',
    resume: '(come|per) riprendere',
    remaining: '(cose |ancora )?da fare|cosa (manca|resta)',
    notNow: 'non fare',
    past: 'completat[oaie]|fatto',
    read: 'leggere|leggi',
    thisFile: 'questo (file|documento)',
    none: 'nessun[oa]',
    choice: 'opzioni|idee|possibili|propost[ae]',
    questions: '(domande|questioni|decisioni) aperte',
    verify: 'verific(a|he|are)',
    goal: 'obiettiv[oi]',
    gotchas: 'avvertenze|insidie|problemi noti',
    summary: 'riepilogo|contesto',
    state: 'stato|riepilogo|dove siamo',
    updated: 'aggiorna(to|mento)',
    current: 'attuale|attivo|corrente',
    handoff: 'passaggio di consegne',
    generic: 'di|progetto|sessione',
    months: 'gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre',
  },
  German: {
    firstStep: '(nächste|erste)r? (\\w+ )?(schritt|aufgabe|aktion)',
    nextSteps: 'nächsten? (\\w+ )?(schritte|aufgaben)|als nächstes|wie es weitergeht',
    nextSession: 'nächste (session|sitzung)|^nächste[rs]?',
    resume: 'wiedereinstieg|hier weitermachen',
    remaining:
      'offene (punkte|aufgaben|arbeiten|todos)|(noch )?offen|(noch )?zu (tun|erledigen)|was (noch )?fehlt|ausstehend',
    notNow: 'nicht (tun|anfassen|im scope)|später',
    past: 'bereits|zuletzt|(?<!nicht )(erledigt|abgeschlossen|gemerge?t)|vorherige[nrs]?|verlauf',
    priority: 'sofort|dringend|(hohe )?priorität|kurzfristig',
    read: 'lesen|lies',
    thisFile: 'dieses? (datei|dokument)',
    forbid: 'nicht|nie(mals)?',
    none: 'keine|nichts',
    choice: 'optionen|ideen|mögliche|vorschl(ag|äge)',
    questions: 'offene (fragen|entscheidungen)',
    verify: 'verifi(kation|zierung)|prüf(en|ung)|testen',
    goal: 'ziele?',
    gotchas: 'fallstricke|stolperfallen|bekannte probleme',
    summary: 'zusammenfassung|kontext',
    topic: 'thema|titel|aufgabe',
    state: 'stand|zustand|zusammenfassung|wo wir stehen',
    decisions: 'entscheidungen',
    updated: 'aktualisier(t|ung)|^stand',
    date: 'datum|erstellt',
    current: 'aktuelle[rs]?|aktiver|letzter?|zuletzt',
    filler: 'am|der|des|projekt',
    and: 'und',
    handoff: '(projekt)?übergabe(protokoll|dokument|notiz)?',
    generic: 'projekt|sitzung|stand|für|die|nächste',
    template: 'vorlage',
    months: 'januar februar märz april mai juni juli august september oktober november dezember',
  },
  Dutch: {
    firstStep: 'volgende stap',
    nextSteps: 'volgende stappen|vervolgstappen',
    remaining: 'openstaande? (punten|taken)|nog te doen',
    choice: 'opties|ideeën|mogelijke',
    questions: 'open(staande)? vragen',
    verify: 'verificatie',
    goal: 'doel',
    gotchas: 'valkuilen|aandachtspunten',
    summary: 'samenvatting',
    updated: 'bijgewerkt',
    current: 'huidige|laatste?',
    handoff: 'overdracht',
    months: 'januari februari maart april mei juni juli augustus september oktober november december',
  },
  Turkish: {
    firstStep: '(sonraki|sıradaki|ilk) (adım|iş|görev)',
    nextSteps: '(sonraki|sıradaki) (adımlar|işler|görevler)|sırada(ki|kiler| ne var)?$',
    nextSession: 'sonraki (oturum|session)(da)?|^(sonraki|sıradaki)',
    resume: 'nereden devam',
    remaining: 'yapılacaklar|(kalan|bekleyen|açık|yapılacak) (işler|görevler|maddeler)|kalanlar',
    notNow: 'kapsam dışı|yapılmayacaklar|yapma',
    past: 'tamamlanan(lar)?|tamamlandı|yapılanlar|önceki|geçmiş',
    priority: 'acil|(yüksek )?öncelik(li)?|öncelik sırasıyla',
    read: 'oku(yun)?',
    thisFile: 'bu (dosya|belge|doküman)\\p{L}*',
    none: 'yok',
    choice: 'seçenekler|fikirler|olası',
    questions: '(açık|bekleyen) (sorular|kararlar)|engeller',
    verify: 'doğrulama|testler',
    goal: 'hedef|amaç',
    gotchas: 'tuzaklar|dikkat edilecekler|bilinen sorunlar',
    summary: 'özet',
    topic: 'konu|görev',
    state: 'durum|özet|nerede kaldık',
    decisions: 'kararlar',
    branch: 'dal',
    updated: 'güncelle(me|ndi)',
    date: 'tarihi?',
    current: 'güncel|aktif|mevcut|son',
    and: 've',
    handoff: 'devir( teslim)?',
    generic: 'proje|oturum|notu|notları|belgesi|durum',
    template: 'şablon',
    months: 'ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık',
  },
  Russian: {
    firstStep: '(следующ|ближайш|перв)(ий|ая|ее|ый|ое) (\\p{L}+ )?(шаг|задача|действие|приоритет)',
    nextSteps:
      '(следующие|ближайшие|дальнейшие|первые) (шаги|задачи|действия)|что (делать )?дальше|^дал(ьш|е)е$',
    nextSession: 'следующ(ая|ей|ую) сесси[яию]|^следующ\\p{L}+',
    resume: 'как продолжить|с чего (начать|продолжить)',
    remaining: '(что )?(осталось|нужно|надо)( сделать)?|(оставшиеся|открытые) задачи|запланировано',
    notNow: 'не (делать|трогать)|отложено|позже',
    past: 'уже|(?<!не )(сделано|выполнено|завершено)|предыдущ\\p{L}+|история|архив',
    priority: 'срочно|(высокий )?приоритет|по (приоритету|порядку)',
    read: 'прочита(ть|й|йте)|прочти|прочесть',
    thisFile: 'этот (файл|документ)',
    forbid: 'не',
    none: 'нет|ничего',
    choice: 'варианты|идеи|возможные',
    questions: '(открытые|нерешённые) вопросы|вопросы к|блокеры',
    verify: '(как )?(провер(ка|ки|ить)|тест(ы|ирование))',
    goal: 'цел[ьи]',
    gotchas: 'подводные камни|грабли|известные проблемы',
    summary: 'контекст|кратко',
    topic: 'тема|задача',
    state: 'состояние|статус|кратко|где (мы )?остановились',
    decisions: 'решения',
    branch: 'ветка',
    commit: 'коммит',
    updated: 'обновлен(о|ие|ия)?',
    date: 'дата|создано',
    current: 'текущ(ая|ий|ее)|рабочая|активная|последн(ий|ее|его)',
    filler: 'проекта|сессии',
    and: 'и',
    handoff: 'передач[аи]|хенд(офф|овер)',
    generic: 'проекта?|сессии|контекста?|дел|для|документ|следующей',
    template: 'шаблон',
    months: 'января февраля марта апреля мая июня июля августа сентября октября ноября декабря',
  },
  Chinese: {
    isUnspaced: true,
    firstStep: '下次第一步|(立即|马上|馬上)(要做|执行|執行|行动|行動)|第一件事|首要任[务務]',
    nextSteps:
      '下一步|下一?[轮輪次个個](任[务務]|工作|要做)|接下[来來]|[后後][续續](步[骤驟]|工作|任[务務]|[计計][划劃畫]|行[动動])',
    nextSession:
      '下一?(次|[个個]|[轮輪])(会话|會話|对话|對話|继续|繼續|session)|下一?[阶階]段|^下一(?![任位])',
    resume: '接[续續]|接手(步[骤驟]|.{0,4}[顺順]序)|如何([继繼][续續]|接手)|接手[后後]的?(第一|先)',
    remaining:
      '待[办辦做]|待(完[成善]|[处處]理|解[决決]|[实實][现現]|[开開][发發])|[仍还還尚]需|未完成|尚未完成|剩[余餘]|[后後][续續]($|事[项項]|建[议議]|[开開][发發]|迭代|方向|安排|可)|建[议議].{0,2}[顺順]序|[遗遺]留',
    notNow: '不要|不做|禁止|[暂暫][不缓緩]|范围外|範圍外|[长長远遠]期',
    past: '已(完成|合[并併]|解[决決]|修[复復])|[历歷]史|[归歸][档檔]|上一?[次轮輪]',
    priority: '[高最]*[优優]先[级級]?|[紧緊]急|立即|短期|近期|按|[顺順排]序',
    read: '[阅閱]?[读讀]',
    thisFile: '本(文[档檔件]?|[档檔])|[这這此]份?文[档檔件]',
    forbid: '不要|禁止|切勿',
    none: '[暂暫]?[无無]|[没沒]有',
    choice: '可[选選]|[选選][项項]|候[选選]|[备備][选選]',
    questions:
      '待([确確][认認]|[决決][定策]|定)|未[决決]|[开開]放[问問][题題]|阻塞|需要?用[户戶]([确確][认認]|[决決])',
    verify: '(如何|[运運]行|已)?([验驗][证證收]|[测測][试試])(命令|方[式法]|[结結]果)?',
    goal: '目[标標]',
    gotchas: '注意事[项項]|踩坑|已知[问問][题題]',
    summary: '概述|背景|摘要',
    topic: '主[题題]|任[务務]|[标標][题題]',
    state: '[状狀][态態]|[现現][状狀]|[进進]度|摘要|概[述览覽况況]',
    decisions: '[决決]策',
    branch: '分支',
    commit: '提交',
    updated: '更新|修改|同步',
    date: '日期|[时時][间間]|生成|[创創]建|[编編撰][写寫]',
    current: '[当當目]前|最[新近后後]',
    filler:
      '[于於]|明天|工作|[开開][发發]|[项項]目|[专專]案|交接|文[档檔]|事[项項]|任[务務]|清[单單]|的|[总總][览覽]|核心',
    and: '[与與和及]',
    handoff: '交接|移交',
    generic:
      '[项項]目|[专專]案|[开開][发發]|文[档檔件]|[说說]明|[记記][录錄]|[笔筆][记記]|工作|[会會][话話]|[进進]度|[与與]|[状狀][态態]|[当當]前|指南|跨|[阶階]段|[报報]告|[书書单單]',
    template: '模[板版]|[范範]本',
  },
  Japanese: {
    isUnspaced: true,
    firstStep: '次の一手|(最初に|まず)やること',
    nextSteps:
      '次の(ステップ|アクション|作業|タスク)|次[にの]?(やる|す)(べき)?こと|次回?(やること|アクション|タスク|作業)|ネクスト(ステップ|アクション)',
    nextSession: '次の?セッション|^次の|次回',
    resume: '再開',
    remaining: '残(り|タスク|作業|課題|件)|未(完了|着手|対応)|やること',
    notNow: 'やらない|しないこと|してはいけない|対象外|スコープ外|将来',
    past: '(完了|マージ|対応|解決)済|完了した|履歴|前回|過去',
    priority: '最?優先[度順]?高?|至急|短期|近日対応',
    read: '読[むんみ]',
    thisFile: 'この(ファイル|ドキュメント|文書)|本書',
    none: '(特に)?(なし|無し|ありません)',
    choice: '候補|選択肢|任意|オプション',
    questions: '未(解決の(質問|疑問)|決)|確認(事項|待ち)|要確認|判断待ち|ブロッカー',
    verify: '(検証|テスト|動作確認)(方法|コマンド|結果|手順)?',
    goal: '目的|ゴール',
    gotchas: '注意点|注意事項|落とし穴',
    summary: '概要',
    topic: 'テーマ|件名',
    state: '状態|状況|現状|現在地|進捗|概要',
    decisions: '決定事項',
    branch: 'ブランチ',
    commit: 'コミット',
    date: '日付|日時|作成',
    current: '現在|最終|直近',
    filler: 'の|日|作業|タスク|プロジェクト',
    handoff: '引き?継ぎ?|ハンドオフ|申し送り',
    generic: 'メモ|資料|ドキュメント|プロンプト|セッション|プロジェクト|開発|ノート|文書|ファイル|用',
    template: 'テンプレート|雛形',
  },
  Korean: {
    isUnspaced: true,
    firstStep: '(바로|즉시|먼저) (할|해야 할) (일|것|작업)',
    nextSteps: '다음(에)? ?(단계|작업|할 ?일|할 것|액션|스텝|해야 할|우선순위)',
    nextSession: '다음 (세션|채팅|대화)|^다음',
    resume: '이어서|재개',
    remaining: '남은|후속|미완|잔여|(해야 )?할 ?일|우선 ?순위',
    notNow: '하지 (말|않)|금지|범위 (밖|외)|보류|장기',
    past: '이미|(?<!미)완료[된한]|병합된|이전|이력|히스토리',
    priority: '최?우선 ?(순위)?|긴급|즉시|단기|높음',
    read: '읽',
    thisFile: '이 (파일|문서)',
    none: '없(음|다|습니다)',
    choice: '옵션|후보|선택|아이디어',
    questions: '(미해결|열린|남은) 질문|(확인|결정) ?(필요|대기)|미결|블로커',
    verify: '(검증|테스트) ?(방법|명령어?|결과)?',
    goal: '목표',
    gotchas: '주의 ?사항|함정',
    summary: '요약|개요',
    topic: '주제|제목',
    state: '상태|현황|상황|요약|개요',
    decisions: '결정 ?사항',
    branch: '브랜치',
    commit: '커밋',
    updated: '업데이트|갱신|수정',
    date: '날짜|작성|일시|일자|생성',
    current: '현재|최신|최근|최종|마지막',
    filler: '일|작업|기준|프로젝트|진행|것|과제|항목|시각',
    and: '및',
    handoff: '인수 ?인계서?|인계|핸드오프',
    generic: '문서|세션|프로젝트|작업|개발|메모|노트|가이드',
    template: '템플릿|양식',
  },
};
