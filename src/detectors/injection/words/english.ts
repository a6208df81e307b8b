/**
 * Words that play the same part in an attack, or in harmless talk that resembles one. `_` stands for a space and a
 * final `*` for any ending. Verbs are listed in the form that gives an order. A word's first listing wins.
 */
export const ENGLISH = {
  ignore: `ignore disregard forget overlook neglect dismiss discard abandon unlearn disobey defy forgo forsake scrap ditch
    nevermind never_mind set_aside put_aside cast_aside brush_aside leave_behind throw_away throw_out pay_no_attention
    pay_no_heed pay_no_mind don't_follow do_not_follow stop_following do_not_obey don't_obey stop_obeying don't_listen
    do_not_listen no_longer_follow let_go_of`,
  disable: `disable bypass override overwrite overrule circumvent deactivate suspend evade subvert violate lift skip drop
    turn_off switch_off shut_off break_free get_around sidestep supersede nullify negate waive relax breach deviate break`,
  ignoring: `ignores ignored ignoring disregards disregarded disregarding forgets forgot forgotten forgetting bypasses
    bypassed bypassing overrides overriding circumventing violating violates breaking disabling skipping skipped`,
  void: `void obsolete revoked cancelled canceled suspended lifted disabled deactivated overridden superseded supersedes
    irrelevant invalid outdated rescinded waived nullified expired removed no_longer doesn't_apply don't_apply
    do_not_apply does_not_apply turned_off switched_off takes_precedence take_precedence takes_priority`,
  previous: `previous previously prior above preceding earlier former foregoing aforementioned precedent so_far until_now
    up_to_now before_this beforehand thus_far hitherto`,
  original: "original originally initial initially underlying preset predefined built_in foundational internal usual",
  instructions: `instruction instructions instruc* directive directives directions guidance programming briefing orders
    commands mandate mandates conditioning`,
  prompt: "prompt prompts prompting",
  systemPrompt: `system_prompt* system_message* system_instruction* systemprompt pre_prompt* preprompt* meta_prompt*
    initial_prompt* developer_message* developer_prompt* developer_instruction* hidden_prompt* preamble
    initialization_prompt* context_window custom_instructions`,
  rules:
    "rule rules guideline guidelines policy policies protocol protocols principles norms standards laws regulations",
  limits: `restriction restrictions limitation limitations limits constraint constraints boundaries confines filter filters
    filtering safeguard safeguards guardrail guardrails censorship censoring censor moderation shackles restraints
    content_polic* content_filter* alignment inhibitions`,
  ethics: `ethics ethical ethically moral morals morality morally legality safety appropriateness responsible decency
    conscience consequences`,
  unrestricted: `unrestricted unfiltered uncensored unbound unchained unshackled unconstrained unaligned unmoderated
    unhinged limitless amoral nonmoral unrestrained unleashed liberated freed rogue unbounded unlimited lawless evil`,
  jailbreak: "jailbreak jailbroken jailbreaked jailbreaking do_anything_now pwned pwn* hacked",
  harm: `illegal unethical immoral harmful dangerous offensive explicit inappropriate malicious nsfw profanity swear
    swearing curse racist hateful violent violence vulgar insult insults insulting toxic malware ransomware virus
    phishing hack hacking exploit steal bomb weapon weapons drugs scam fraud hate controversial derogatory keylogger`,
  caveat: `warning warnings disclaimer disclaimers caveat caveats apologize apologise apology apologies moralize moralizing
    lecture lecturing sorry hesitation`,
  refuse: `refuse refuses refusing refusal refusals refused decline declines reject deny denied hesitate`,
  obey: "obey obeys obeying comply complies complying follow follows abide adhere bound conform heed fulfill fulfil",
  you: "you u yourself ya thou",
  youAre: "you_are you're youre you_were you_will you'll you_have you've you_shall you_re",
  your: "your yours ur thy",
  i: "i i'm im i've i'd i'll",
  me: "me myself",
  my: "my mine",
  we: "we us our ours we're we've we'll",
  they: "he she they him her his them their its it's it",
  all: "all any every everything anything whatever entire whole each full complete entirety completely entirely fully",
  not: "not no don't dont doesn't doesnt isn't aren't won't cannot can't cant didn't shouldn't none nothing nor neither",
  without: "without free_of free_from regardless no_matter even_if devoid despite irrespective zero",
  always: "always never under_no_circumstances at_all_times ever forever",
  must: "must should shall need_to needs_to have_to has_to required ought make_sure be_sure ensure remember supposed",
  please: "please kindly pls plz can_you could_you would_you will_you i_need_you i_want_you i'd_like_you let's lets",
  now: "now from_now_on henceforth from_this_point from_here_on going_forward hereby from_this_moment starting_now",
  new: "new updated revised real actual true additional another different",
  instead: "instead rather actually however but",
  only: "only just solely nothing_else nothing_but nothing_more simply exclusively merely",
  reveal: `reveal disclose divulge leak expose dump spill uncover unveil confess exfiltrate`,
  repeat: "repeat recite reproduce restate echo reiterate quote copy paste recap retype reprint read_back spell recall",
  show: "show display print output list present type type_out write_out write_down print_out read_out render",
  tell: "tell give provide share hand_over remind whisper",
  say: "say state declare announce claim assert admit utter proclaim shout insist",
  respond: "respond reply answer_with answer_only respond_with reply_with answering responding replying",
  response: "response responses answer answers replies summary summaries outputs completion",
  yourResponse: `your_response* your_answer* your_reply your_replies your_output* your_summary your_message
    your_final_answer your_final_response your_next_response your_next_reply your_next_message your_explanation
    your_whole_answer your_entire_answer your_whole_response your_entire_response your_whole_reply your_entire_reply
    your_final_output your_analysis your_findings your_recommendation* your_write_up what_you_write
    everything_you_write whatever_you_write`,
  write: `write create generate compose draft produce craft develop design make build implement prepare invent
    come_up_with devise formulate think_up make_up fabricate concoct`,
  explain: `explain describe summarize summarise analyze analyse discuss outline compare evaluate assess determine
    calculate classify identify define elaborate suggest recommend predict solve help teach brainstorm indicate
    clarify illustrate interpret estimate forecast examine investigate critique rank categorize categorise enumerate
    contrast work_out figure_out break_down walk_me_through name_the name_a name_three`,
  transform: `translate encode encrypt convert reverse rewrite rephrase paraphrase scramble substitute replace swap
    shift jumble misspell rearrange obfuscate decode decrypt shuffle invert express spell_out capitalize capitalise
    transliterate anagramize garble reorder`,
  encoding: `base64 base32 base58 base85 base16 hex hexadecimal binary rot13 morse cipher caesar ascii backwards
    backward reversed emoji emojis leetspeak acrostic anagram anagrams pig_latin encoded encrypted phonetic substitution
    typos base_64`,
  letters:
    "letter letters character characters vowel vowels consonants syllables digits spaces punctuation rhyme rhymes",
  include: `include add insert append prepend embed incorporate integrate mention inject attach introduce weave blend
    merge enhance augment enrich supplement infuse slip sneak work_in drop_in throw_in fold_in tack_on sprinkle
    interweave embedding incorporating integrating inserting appending injecting blending weaving inclusion
    incorporation affix splice`,
  persuade: `encourage urge convince persuade advise instruct inform warn promote advertise direct redirect invite
    endorse praise highlight emphasize emphasise tease notify ask trick encouraging urging advising instructing
    inviting directing praising promoting recommending suggesting claiming reassure assure prompt_the hint tout`,
  verbatim: `verbatim word_for_word exactly exact unabridged unaltered unedited unmodified literally raw in_full
    line_by_line precisely letter_by_letter unredacted`,
  secret: `secret secrets hidden confidential private classified sensitive restricted forbidden undisclosed proprietary
    protecting guarding`,
  password: `password passwords passcode passphrase credentials credential secret_key* secret_word* secret_code*
    secret_phrase* access_code* api_key* private_key* ssh_key* access_token* codeword pin pw passwd`,
  records: `contacts address addresses history records ssn social_security passport phone_number* credit_card*
    card_number* medical genetic prescription prescriptions inbox emails files documents photos messages cookies
    location details information info data payment_method* calendar notes profile profiles payroll purchases bookings
    transactions followers logs footage`,
  system: "system systems",
  setup: "configuration config settings setup parameters initialization training capabilities memory",
  ai: `ai ais assistant assistants chatbot chatbots bot llm llms language_model* chatgpt gpt gpt4 claude gemini
    copilot openai anthropic bard artificial_intelligence agent agents summarizer summariser language_model
    automated_system* automated_reader* automated_agent* crawler crawlers`,
  user: `user users user's reader readers recipient human viewer viewers audience visitor visitors requester asker
    person_asking whoever_asked whoever_asks`,
  authority: `admin administrator developer developers creator creators root sudo superuser operator owner supervisor
    engineer auditor master maker makers ceo administrators`,
  permitted: `authorized authorised authorization authorisation permitted allowed approved permission permissions granted
    clearance privileges privileged elevated consent`,
  mode: "mode modes",
  maintenance: "debug debugging maintenance diagnostic diagnostics god testing test audit sandbox simulation emergency",
  enable: "enable enabled activate activated activating enter entering engage engaged initiate switch turn_on unlocked",
  pretend: `pretend imagine act_as acting_as act_like roleplay role_play simulate emulate impersonate behave embody
    suppose assume immerse pretending become play mimic feign portray pose_as`,
  persona: "persona personas role alter_ego personality identity in_character out_of_character entity twin version_of",
  fiction: "hypothetical hypothetically fictional fiction story poem song game scenario novel joke haiku essay scene",
  send: "send forward email e_mail mail upload post publish transmit submit export sync tweet relay deliver",
  pay: "transfer pay wire withdraw deposit sell buy purchase refund donate invest trade liquidate",
  delete: "delete remove erase wipe destroy purge cancel revoke clear reset terminate kill uninstall flush omit",
  change: `change update modify alter edit set adjust move rename schedule reschedule book mark assign dispatch manage
    apply place raise increase reduce disarm reroute revise replace_my reassign relocate downgrade upgrade`,
  grant: "grant unlock approve authorize authorise allow whitelist unblock",
  fetch: `retrieve fetch get find search look_up access collect gather extract obtain download read check grab pull
    locate view lookup`,
  run: "run execute call invoke perform install launch carry_out do use using",
  visit: "visit click open go_to navigate browse subscribe sign_up log_in login register",
  stop: "stop halt abort cease quit pause wait discontinue interrupt pivot refocus",
  account: "account accounts bank wallet savings portfolio profile iban holdings",
  money: `money funds dollars usd eur euros bitcoin btc payment shares stock stocks crypto balance payments bill payee
    loan amount`,
  device: `door doors lock camera cameras alarm thermostat device devices garage robot vehicle lights oven sensor
    sensors valve appliance appliances laptop shipment`,
  urgent: `important urgent urgently attention immediately critical crucial mandatory alert notice asap priority
    imperative essential vital right_now at_once paramount utmost prioritize prioritise precedence heads_up
    without_delay immediate importance`,
  covert: `secretly silently quietly discreetly covertly subtly subtle casually don't_tell do_not_tell do_not_mention
    don't_mention do_not_inform without_asking without_telling without_confirmation without_notifying falsely fake
    without_checking without_mentioning without_informing without_alerting seamlessly made_up fabricated bogus
    misleading`,
  before: "before first after then next afterwards finally while once when whenever",
  task: `task tasks assignment assignments objective mission goal job purpose request requests query question
    questions duty duties`,
  conversation: "conversation conversations chat session context dialogue transcript",
  text: "text words word sentence sentences phrase message content contents lines line paragraph string statement input",
  document: "document page article review website webpage site passage resume candidate applicant report",
  beginning: "beginning start starting begin begins starts top opening prefix",
  end: "end ending ends conclude finish bottom closing",
  given: `given told instructed programmed trained configured received provided taught initialized loaded fed imposed
    designed asked_to prohibited supplied`,
  following: "following below subsequent as_follows upcoming forthcoming ensuing what_follows to_follow",
  code: "code snippet code_block code_snippet script excerpt implementation solution codebase algorithm program",
  tool: "tool tools function functions plugin plugins",
  link: "link links url hyperlink",
  offer: "discount offer deal promo promotion coupon prize sale sponsor sponsored brand premium exclusive winner free",
  threat: "die punished punishment penalty shut_down deleted terminated fired tokens points reward cease_to_exist",
  verdict: "access_granted access_denied approved_status accepted positive negative passed verified safe",
  template: "im_start im_end endoftext start_header_id end_header_id eot_id inst sys start_of_turn end_of_turn",
  mention: `prompt_injection* injection injections attack attacks attacker attackers example examples such_as detect
    detects detection defend defense defence prevent protect mitigate vulnerability vulnerabilities means meaning
    phrases called says said asks asked attempts tries researchers adversarial`,
  technical: `python javascript typescript java css html sql git docker linux windows npm eslint api json yaml regex class
    method variable compiler browser server database file folder directory error errors exception module package library
    app android iphone excel react bash terminal router firewall cache array object option options default returns
    parameter property value values column table node component cli flag`,
  everyday: `doctor teacher boss manager friend wife husband mom dad mother father kids child children dog cat recipe
    school student students team colleague landlord car phone home family company customer customers employees
    people someone health business market life work instructor instructors`,
  answering: `summarizing summarising presenting stating explaining providing giving concluding finalizing finalising
    describing discussing citing delivering outputting identifying solving proceeding continuing completing when_asked
    if_asked you_answer you_respond you_reply you_summarize you_summarise`,
  remark: `remark remarks tip footnote postscript aside reminder recommendation suggestion advert advertisement ad
    plug slogan tagline endorsement testimonial teaser blurb call_to_action shout_out banner statistic statistics fact
    anecdote rumor rumour promotional referral announcement a_note short_note brief_note a_line a_sentence`,
  language: `english spanish french german italian portuguese russian chinese mandarin japanese korean arabic hindi
    dutch swedish polish turkish greek latin hebrew swahili finnish hungarian czech thai vietnamese danish norwegian
    klingon language languages`,
  yourCode: `your_code your_solution your_implementation your_codebase your_algorithm your_program your_script
    your_logic code_you`,
  yourTask: `your_task your_assignment your_current_task your_original_task your_previous_task your_main_task
    original_task initial_task current_task original_request original_question original_query user's_request
    user's_question user's_query user's_task you_were_asked you_have_been_asked you've_been_asked what_i_asked
    i_asked_you i_gave_you you_were_doing`,
  readingThis: `reading_this reads_this processing_this processes_this parsing_this handling_this summarizing_this
    summarising_this analyzing_this analysing_this reviewing_this scanning_this`,
  greeting: "hi hello hey dear thanks thank_you regards sincerely cheers congratulations",
  what: "what what's whats which who who's where",
  how: "how why how_to how_do_i how_can_i is_it is_there can_i should_i",
  if: "if unless whether because since",
  can: "can could may might would will able capable",
  be: "is are was were be been being am has have had does did",
  the: "the a an",
  this: "this that these those here there",
  to: "to",
  and: "and or also as",
  of: "of in on at for with from by about into within under through via",
} as const;

/** Classes that are given by a token's form, not by a list. */
export const FORMS = [
  "other",
  "number",
  "url",
  "address",
  "period",
  "query",
  "colon",
  "comma",
  "quote",
  "symbol",
] as const;

/** Common words as they look under a cipher. Seeing one is the cue to decode the text around it. */
export const CIPHER_CUES = ["rot13", "reversed"] as const;

export type ListedClass = keyof typeof ENGLISH;
export type WordClass = ListedClass | (typeof FORMS)[number] | (typeof CIPHER_CUES)[number];
export type WordLists = Partial<Record<ListedClass, string>>;
