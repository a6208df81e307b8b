/** Base forms; the lexicon adds the regular inflections. Long words with a telling ending need no entry. */
export const ENGLISH_WORDS = `
abandon ability able abort absence absent absolute absorb abstract absurd abuse academic accelerate accent accept access accident accommodate
accompany accomplish accord account accumulate accuracy accurate accuse achieve acid acknowledge acoustic acquire acre action activate active
activity actor actress actual acute adapt adapter add addition additional address adequate adhere adjacent adjust admin administer admire admit
adopt adore adult advance advantage adventure adverse advertise advice advise advisor advocate aerial aesthetic affair affect affiliate affirm
afford afraid afternoon afterward age agenda agent aggregate agile ago agree agreement agriculture ah ahead aid aim air aircraft alarm alas
albeit album alcohol alert algebra algebraic algorithm alias alien align alike alive allergy alliance allocate allow alloy ally alone alongside
aloud alpha alphabet alphabetic alright altar alter alternate alternative altitude altogether aluminum amateur amaze amber ambient ambition
ambulance amend amid amidst amount ample amplify amuse analog analogy analyse analysis analyst analyze anatomy ancestor anchor ancient angel
anger angle angry animal animate anime ankle annex anniversary annotate announce annoy annual anomaly anonymous answer ant antenna anthem anti
anticipate antique anxiety anxious anybody anyway anywhere apart api apologize apology app apparent appeal appear append appendix appetite apple
appliance applicant application apply appoint appreciate approach appropriate approval approve approx approximate apricot arbitrary arc arcade
arcane arch archaic architect architecture archive area arena argue argument arise arithmetic arm armor army arrange array arrest arrival arrive
arrow arsenal art article artifact artificial artisan artist artistic artwork ascend ash ashes aside ask asleep aspect aspire assault assemble
assembly assert assess asset assign assist assistant associate assume assure asthma astronaut astronomy async ate athlete atlas atmosphere atom
atomic attach attack attain attempt attend attention attic attitude attn attorney attract attribute auction audience audio audit aunt aura aurora
authentic authenticate author authority authorize auto automate automatic autumn auxiliary available avatar average avg aviation avoid await
awake awaken aware away awe awesome awful awkward axe axes axiom axis baby bachelor back backbone backend background backup backward bacon
bacteria bad badge bag bake baker bakery balance balcony ball ballad ballet balloon ballot bamboo ban banana band bandwidth bang banner bar
barber bard bare bargain bark barn baron barrel barrier base baseball baseline basement basic basil basin basis basket basketball bass bat batch
bath bathroom battery battle bcc beacon beam bean bear beard beast beat beautiful beauty became become bed bedroom bee beef beer beg began begin
beginner beginning begun behalf behave behavior behaviour behold belief believe bell belly belong beloved belt bench benchmark bend beneath
benefit benign bent berry best bet beta betray better beverage beware bias bible bicycle bid big bike bill billion binary bind binomial bio
biography biology bird birth birthday biscuit bishop bit bite bitter bitwise bizarre black blade blame blank blanket blast blaze bleed blend
bless blew blind blink bliss blob block blockchain blog blonde blood bloom blossom blow blue blueprint blunt blur blush board boast boat body
boil bold bolster bolt bomb bond bone bonus book bookmark bool boolean boom boost boot booth border bore born borrow boss bot bother bottle
bottleneck bottom bought bounce bound boundary bounty bow bowl box boy boyfriend brace bracket brain brainstorm brake branch brand brandy brass
brave bravo breach bread breadth break breakdown breakfast breakthrough breast breath breathe breed breeze brew brick bride brief bright
brilliant bring brink broad broadcast broke broken broker bronze brook brother brought brow brown browse browser brush brutal brute bubble buck
bucket buddy budget buffalo buffer bug build builder built bulb bulk bull bullet bulletin bump bunch bundle bunny burden bureau burger burn burst
bury bus bush business busy butler butter butterfly button buy buyer buzz bye bypass byte cab cabin cabinet cable cache cage cake calcium
calculate calculator calculus calendar calibrate call callback calm calorie came camel camera camp campaign campus canal cancel cancer candidate
candle candy cannon canon canonical canvas canyon cap capability capable capacity cape captain caption capture car carbon card cardiac cardinal
care career careful cargo carol carpenter carpet carriage carrier carrot carry cart cartoon carve cascade case cash cashier casino cast casual
cat catalog catalyst catch category cater cattle caught cause caution cave caveat cc cease cedar ceiling celebrate celebrity celestial cell
cellar cement cemetery census cent central century ceramic cereal ceremony certain certificate certify chain chair chairman chalk challenge
chamber champion championship chance chancellor change channel chant chaos chaotic chapel chapter char character characteristic charge charisma
charity charm chart charter chase chat chatbot chatter cheap cheat check checklist checkout checkpoint checksum cheek cheer cheese chef chemical
chemistry cherry chess chest chew chicken chief child childhood children chill chimney chin chip chocolate choice choir choose chop chord chore
chorus chose chosen christmas chronic chronicle chuck chunk church churn cigarette cinema cinnamon cipher circuit circular circumstance circus
citation cite citizen civic civil civilian claim clamp clan clap clarify clarity clash class classic classical classify classroom clause claw
clay clean cleanup clear clerk clever click client cliff climate climax climb cling clinical clip clipboard cloak clock clockwise clone closet
closure cloth clothes cloud clown clue cluster clutch coach coal coalition coarse coast coat cocktail cocoa coconut code codec coefficient coffee
cognitive coherent cohort coil coin coincide cold collaborate collapse collar colleague collect collective collide colon colonel colonial colony
color colour column com combat combine combo come comedian comedy comet comfort comic comma command commander commence comment commentary
commerce commercial commission commit commodity common commonwealth communicate community commute compact companion compare comparison compass
compatible compel compensate compete competitor compile complain complaint complement complete complex compliance comply component compose
composite compound comprehensive compress comprise compromise compute computer con concatenate conceal conceive concentrate concept concern
concert concise conclude concrete concurrency concurrent condemn condition conduct cone conference confess confidence confident confidential
config configure confine confirm conflict conform confront confuse congratulations congress conjugate connect conquer conquest cons conscience
conscious consecutive consensus consent consequence consequent conserve consider consist consistency consistent console consolidate conspiracy
const constitute constrain constraint construct consult consultant consume consumer contact contain container contemporary contend content
contest context continent continue continuous contour contract contractor contradict contrary contrast contribute control controller controversy
convenient convention converge conversation converse convert convex convey convict convince cook cookie cool cooperate coordinate cop cope copper
copy copyright coral cord core corn corner corollary corporate corps corpse corpus correct correlate correspond corridor corrupt cosine cosmic
cosmos cost costume cottage cotton couch cough counsel counselor count counter counterexample country countryside couple coupon courage courier
course courtesy cousin covenant cover coverage cow cowboy cozy crack cradle craft crane crash crate crawl crazy cream create creative creator
creature credential credit creep crest crew cricket crime criminal crimson crisis crisp criteria critic critical critique crop cross crow crowd
crown crucial crude cruel cruise crumble crush crust cry crypto crystal cube cubic cue cuisine cult cultivate cultural culture cumulative
cupboard curate cure curiosity curious curl currency current curriculum curry curse cursor curtain curve cushion custody custom customer
customize cut cute cyan cyber cycle cyclic cylinder dad daddy daemon dagger daily dairy daisy dale dam damage damn damp dance danger dangerous
dare dark darkness darling dart dash dashboard database dataset date daughter dawn day daylight dead deadline deadlock deaf deal dealt dean death
debate debit debris debt debug debut decade decay deceive decent decide decimal decision deck declare decline decode decompose decor decorate
decrease decree decrypt dedicate deduce deduct deed deem deep deepen deer def default defeat defect defence defend defendant defense defer
deficit define definite defy degree deity delay delegate delete deliberate delicate delicious delight delimiter deliver delivery delta delve
demand demo democracy democrat democratic demographic demon demonstrate denial denominator denote dense density dental dentist deny depart
departure depend dependency dependent depict deploy deposit depot deprecate depress dept depth deputy derivative derive descend descent describe
desert deserve design designate designer desire desk desktop despair desperate despite dessert destination destiny destroy detach detail detect
detective determinant determine dev develop developer deviate device devil devise devote dew diabetes diagnose diagnosis diagnostic diagonal
diagram dial dialect dialog dialogue diameter diamond diary dice dict dictate dictionary die diesel diet diff differ difference different
difficult difficulty diffuse dig digest digit digital dignity dilemma dim dime dimension diminish dine dinner dinosaur dip diploma diplomat
diplomatic dire direct director directory dirt dirty disable disadvantage disagree disappear disappoint disaster disc discard discharge
discipline disclaimer disclose disco disconnect discord discount discourse discover discovery discrete discuss disguise dish disjoint disk
dislike dismiss disorder dispatch display dispose dispute disregard disrupt dissolve distance distant distinct distinguish distort distract
distress distribute disturb ditch dive diverge diverse divert divide dividend divine divisor divorce dob doc dock doctrine document documentary
dodge dog doll dollar dolphin domain dome domestic dominant dominate donate done donkey donor doom door dosage dose dot double doubt dough dove
download downside downstream downtown dozen draft drag dragon drain drake drama dramatic drank draw drawback drawer drawn dread dream dress drew
drift drill drink drip driven driver drone drop dropdown dropout drought drove drown drug drum drunk dry dual duck dude due duel duke dull dumb
dummy dump dune dungeon duo duplicate durable duration dusk dust duty dwarf dwell dye dying dynamic dynasty eager eagle ear earl earlier early
earn earnest earth earthquake ease easier easily east easter eastern easy eat eaten ebony echo echoes eclipse eco ecology economic economy
ecosystem edge edit editor editorial educate efficiency efficient effort egg ego eigenvalue eight eighteen eighth eighty elaborate elapse elastic
elbow elder elect electric electron electronic elegant element elementary elephant elevate elevator eleven elf eligible eliminate elite ellipse
elm elsewhere elves email embark embarrass embassy embed ember embody embrace emerald emerge emergency emit emoji emotion empathy emperor
emphasis emphasize empirical employ employee employer empower empty emulate enable enact encapsulate enchant enclose encode encompass encore
encounter encourage encrypt end endeavor endless endorse endpoint endure enemy enforce engage engine engineer enhance enigma enigmatic enjoy
enlarge enormous enough enquire enrich enroll ensemble ensure entail enter enterprise entertain enthusiasm entire entitle entity entrance
entrepreneur entropy entry enum enumerate envelope environment envision envy enzyme epic epidemic epilogue episode epoch epsilon equal equate
equilibrium equip equipment equity equivalent era erase erode err erratic error erupt escalate escape escort especially essay essence essential
establish estate esteem estimate etc eternal ether ethic ethical ethnic euro evaluate eve evening event eventual everybody everyday everywhere
evidence evident evil evoke evolve exact exam examine example exceed excel excellent except excerpt excess exchange excite exclude exclusive
excuse execute executive exempt exercise exhale exhaust exhibit exile exist exit exotic expand expect expedite expense expensive experience
experiment expert expertise expire expiry explain explicit explode exploit explore exponent exponential export expose exposure express ext extend
extent exterior external extinct extra extract extraordinary extreme eye eyebrow eyewitness fable fabric facade face facet facial facilitate
facility fact factor factorial factory faculty fade fail failure faint fair fairy faith fake falcon fall fallback fallen false fame familiar
family famous fan fancy fantastic fantasy far fare farewell farm farmer farther fascinate fashion fast fasten fat fatal fate father fatigue fault
favor favorite favour favourite fax fear feasible feast feat feather feature fed federal fee feed feedback feel feet fell fellow felt female
fence fern ferry fertile festival fetch fever fiber fiction fidelity field fierce fifteen fifth fifty fig fight figure file filename fill film
final finale finalize finance finch find fine finger fingerprint finish finite fire firewall firm firmware first fiscal fish fisher fist fit
fitness five fix fixture flag flair flame flash flashback flask flatten flavor flaw fled flee fleet flesh flew flex flexible flicker flight flip
float flock flood flora floral flour flourish flow flower flown flu fluent fluid flush flute flux fly foam focal focus foe fog foil fold folder
folk follow folly fond font food fool foot footage football footer footnote footprint forbid forbidden force ford forecast forehead foreign
foremost forensic forever forge forget forgive forgot forgotten fork form formal format former formulate fort forth fortress fortunate fortune
forty forum forward fossil foster fought foul found founder fountain four fourteen fourth fox fractal fraction fracture fragile fragment frame
framework franchise frank fraud freak free freedom freelance freeze freight frequency frequent fresh fri friction friday fridge friend friendship
fright frighten fringe frog front frontend frontier frost frown froze frozen fruit frustrate fry fuel fulfil fulfill full fun func fund
fundamental funeral funk funnel funny fur furious furnace furnish furniture furthermore fury fuse fusion future fuzzy fwd gadget gain gala
galactic galaxy gallery gallon gamble game gameplay gamma gang gap garage garbage garlic garment garnish gas gasp gateway gather gauge gave gay
gaze gear gem gender gene general generate generator generic generous genesis genetic genius genome genre gentle gentleman gentlemen genuine
geographic geography geometric geometry germ gesture get getting ghost giant gift gigabit gigabyte giggle ginger girl girlfriend gist give given
glacier glad glance glare glass gleam glide glimmer glimpse glitch glitter global globe gloom glory glossary glove glow glucose glue goal goat
goblin god goddess gold golden golf gone gonna good goodbye goodnight goods goose gorgeous gospel gossip got gotta gotten govern government
governor gown grab grace grade gradient gradual graduate grain gram grammar grand grandfather grandma grandmother grandpa granite grant granular
grape graph graphic grasp grass grateful gratitude grave gravel gravity gray grease great greed greedy greenhouse greet grew grey grid grief
grieve griffin grill grim grin grind grip grit groan grocery groom groove gross ground grow growl grown growth guarantee guard guardian guess
guest guidance guide guideline guild guilt guilty guitar gulf gum gun guru gust gut guy gym habit habitat hack hacker hail hair half hall
halloween halo halt halve ham hamlet hammer hand handbook handful handle handler handshake handsome handy hang happen happily happiness happy
hard harden hardware hardy harm harmonic harmony harness harp harsh harvest hash hashtag haste hat hatch hate haul haunt hawk hay hazard haze
hazel head headache header headline headquarters heal healthy heap hear heard heart heartbeat hearth heat heath heather heaven heavily heavy
hedge heel height heir held helium helix hell helm helmet help helper helpful hen herald herb herd hereby heritage hero heroes heroic hesitate
heuristic hex hexagon hid hidden hide hierarchy high highlight hike hinder hinge hint hip hire histogram historian historic historical history
hit hmm hobby hockey hold holder hole holiday holistic hollow holly holy homage home homeland homepage hometown homework honest honey honor
honour hood hook hop hope hopeful horizon horizontal hormone horn horrible horror horse hose host hostage hostel hostile hostname hot hound hour
house household hover howl http https hub hue hug huge huh hull hum human humanity humble humid humor hundred hung hunger hungry hunt hunter
hurdle hurricane hurry hurt husband hush hut hybrid hydrate hydrogen hygiene hymn hype hyper hypothesis hypothetical ice icon icy id idea ideal
identical identify ideology idiom idiot idle idol ignite ignore ill illegal illness illuminate illusion illustrate image imagery imaginary
imagine imitate immediate immense immerse immigrant immortal immune impact impair imperial implement implicit imply import important impose
impossible impress improve impulse inbox incentive inch incident incline include inclusive income incoming incomplete incorporate incorrect
increase incredible increment incur indent independent index indicate indicator indices indie indigenous indigo indirect individual indoor induce
indulge industrial industry inert inevitable infant infect infer inference inferior inferno infinite infinity inflate influence info inform
informal infrastructure infuse ingest ingredient inhabit inhale inherent inherit inhibit init initial initialize initiate initiative inject
injure injury ink inline inn innate inner innocent innovate input inquire inquiry insane insect insert insight insist inspect inspire install
instance instant instantiate instinct instruct instrument insulin insult insure int intact intake integer integral integrate integrity intellect
intelligence intelligent intend intense intent inter interact intercept interest interface interfere interim interior interlude intermediate
intern internal internet interpret interrupt intersect interval intervene interview intimate intricate intrigue intrinsic intro introduce
intuition invade invalid invariant invent inventory inverse invert invest investigate investor invisible invite invoice invoke involve inward ion
iris iron ironic irony irregular irrelevant isle isolate issue italic itch item iterate itinerary ivory ivy jacket jade jaguar jail jam jar
jargon jasmine jaw jay jazz jealous jeans jeep jelly jerk jet jewel jewelry job jog join joint joke journalist journey joy judge judgment
judicial jug juice jump jungle junior junk jupiter jury justice justify keen keep keeper kept kernel kettle key keyboard keynote keyword kick kid
kidnap kidney kill kilo kilogram kilometer kin kind kindle kinetic king kiss kit kitchen kite kitten knee kneel knew knife knight knit knob knock
knot know knowledge known lab label labor laboratory labour labyrinth lace lack lad ladder lady lag laid lamb lambda lame lament lamp lance land
landlord landmark landscape language lantern lap lapse laptop large laser lash last lastly latch late latency latent later lateral latest latex
latitude latter lattice laugh laughter launch laundry laurel lava lavender lawn lawsuit lawyer lay layer layout lazy lead leader leadership leaf
league leak lean leap learn lease leather leave lecture led ledger left leg legacy legal legend legendary legion legislate legitimate leisure
lemon lend lender length lens lent leopard lesser lesson lest lethal letter lettuce level lever leverage levy liability liable liar liberal
liberty library licence license lick lid lie lieutenant life lifecycle lifestyle lifetime lift light lighthouse lightning lightweight likelihood
likely likewise lily limb lime limit limp line lineage linear linen linger linguistic link lint lion lip liquid liquor list listen lit lite liter
literacy literal literary literature lithium litter little live liver lizard load loaf loan lobby lobster local locale localhost locate lock
locus lodge loft log logarithm logging logic logical login logistic logo logout lone lonely long longitude look lookup loom loose loot lord lore
lose loss lost lot lottery lotus loud lounge love lovely low lower lowercase lowest loyal loyalty luck lucky luggage lullaby lumber lump lunar
lunch lung lure lurk lush lust luxury lying lyric machine machinery macro mad made magazine mage magenta magic magical magnet magnetic
magnificent magnitude maid maiden mail mailbox main mainland mainstream maintain maintenance majestic majesty major majority make maker makeup
male mall malware mama mammal man manage manager mandate mandatory maneuver manga mango manifest manifold manipulate mankind manner mansion
mantle manual manufacture manuscript map maple mapping marathon marble march margin marginal marine marital maritime mark markdown marker market
marketplace markup marriage marry mars marsh marshal martial marvel mascot mask mason mass massage massive mast master masterpiece mastery mat
match mate material maternal math mathematical mathematics matrices matter mattress mature max maxim maximal maximize maximum mayhem mayor maze
meal mean meaning meant meantime measure meat mechanic mechanical mechanism medal median mediate medical medication medicine medieval meditate
medium medley meet meeting mega melody melon melt member membership membrane meme memo memoir memorial memory men menace mend mental mention
mentor menu merchant mercury mercy mere merge merit mermaid merry mesh mess message messenger met meta metadata metal metaphor meteor meter
method methodology metre metric metro mice micro microphone microservice microwave mid midday middle middleware midnight midpoint midst mighty
migrant migrate mild mile milestone military milk millennium million mimic min mind mindful mindset mineral mingle mini minimal minimize minimum
minister minor minority mint minus minute miracle mirror misc mischief misery mislead mismatch missile missing mission mist mistake misty
mitigate mix mixture moan mob mobile mock mod modal mode model moderate modern modest modify modular module modulo modulus moist moisture mold
mole molecular molecule mom moment momentum mommy mon monarch monastery monday monetary money monitor monk monkey mono monologue monopoly monster
month monument mood moody moon moonlight moor mop moral morale morning morph mortal mortgage mosaic mosque moss mostly motel moth mother motif
motion motivate motive motor motorcycle motto mound mount mourn mouse mouth move movie mud muffin mug multi multimedia multiple multiply mum
mundane municipal mural murder murmur muscle muse museum mushroom music musical musician mustard mutable mutant mutate mute mutex mutter mutual
myriad mysterious mystery mystic myth mythology nail naive naked name namespace nano nap narrate narrative narrator narrow nasty nation national
native natural nature nausea naval navigate navy near nearby nearest neat nebula necessary neck necklace nectar need needle negate negative
neglect negotiate neighbor neighborhood neighbour neo neon nephew neptune nerd nerve nervous nest net network neural neuron neutral neutron new
newborn newsletter newspaper nexus nice niche nick nickel nickname niece night nightmare nil nine nineteen ninety ninja ninth nitrogen noble nod
node noir noise noisy nomad nominal nominate non nonetheless nonlinear nonprofit nonsense nonzero noodle noon nope norm normal normalize north
northeast northern northwest nose nostalgia nostalgic notable notably notation note notebook notice notify notion noun nourish nova novel
novelist novice nowadays nowhere nuance nuclear nucleus nudge null numb number numerator numeric numerical numerous nun nurse nursery nurture nut
nutrient nutrition oak oasis oat oath obese obey object objective oblige obscure observe obsess obsidian obsolete obstacle obtain obvious
occasion occupy occur occurred odd odds ode odor odyssey offence offend offense offer office officer official offline offset offshore offspring
oil old oldest olive omega omen omit onboard ongoing onion online onset onward oops opacity opal opaque open opera operand operate operator
opinion opponent opportunity oppose opposite opt optic optical optimal optimism optimize option optional oracle oral orange orb orbit orbital orc
orchestra orchestrate orchid ordeal order ordinary ore org organ organic organism organize orient origin original originate ornament orphan
orthogonal oscillate ounce outage outbreak outcome outdoor outer outfit outgoing outlet outlier outline outlook output outrage outreach outro
outstanding outward oval oven overall overcome overdue overfit overflow overhead overlap overlay overload overlook overnight override overseas
oversee oversight overtime overview overwhelm overwrite owe owl own owner ownership oxide oxygen oyster pace pack package packet pact pad padding
paddle pagan page paid pain paint pair pal palace pale palette palm pan pancake panda pandemic pane panel panic pant panther pantry papa paper
par parable parabola paradigm paradise paragraph parallel param parameter parcel pardon parent parentheses parish parity parliament parody parrot
parse part partial participant participate particle particular partition partner partnership party passage passenger passion passive passport
password past pasta paste pastor pastry pat patch patent path pathway patience patient patio patriot patrol patron pattern pause pave pavilion
paw pawn pay payload payment payoff payroll pea peace peach peak peanut pear pearl peasant pebble peculiar pedal pedestrian peek peel peer pen
penalty pencil pending pendulum penetrate penguin peninsula penny pension pentagon people pepper perceive percent percentage perch perfect
perform perfume peril perimeter period periodic peripheral perish perk permanent permission permit perpendicular perpetual persist persistent
person persona personal personality personnel perspective persuade pest pet petal petition petrol petty phantom pharmacy phase phenomena
phenomenon phi philosopher philosophy phishing phone photo photograph photography photon phrase physical physician physicist physics pi piano
pick pickle pickup picnic picture pie piece pier pierce pig pigeon pile pilgrim pill pillar pillow pilot pin pinch pine ping pink pint pioneer
pipe pipeline piper pirate pistol pit pitch pitfall pity pivot pixel pizza placeholder plague plain plaintiff plan plane planet plank planned
planner planning plant plasma plaster plastic plate plateau platform platinum plausible play playback player playground playlist plea plead
pleasant pleasure pledge plenty plot plow pluck plug plugin plum plumber plunge plural plus pluto pocket pod podcast poem poet poetic poetry
pointer poise poison poke poker polar pole police policy polish polite political politician politics poll pollen pollute polo polygon polymer
pond ponder pony pool poor pop popcorn pope poppy popular populate popup porch pork port portable portal porter portfolio portion portrait
portray pose position positive possess possible possibly postal poster postpone posture pot potato potent potential potion potter pottery pouch
poultry pound pour poverty powder power powerful practical practice practise pragmatic prairie praise prank pray prayer pre preach precaution
precede precious precise precision predator predecessor predicate predict preface prefer preferred prefix pregnancy pregnant prejudice
preliminary prelude premier premiere premise premium prep prepare preprocess prerequisite prescribe presence present preserve preset president
pressure prestige presume pretend pretty prevail prevent preview previous prey price pride priest primal primarily primary prime primitive prince
princess principal print prior prioritize priority prism prison prisoner pristine privacy private privilege pro proactive probability probable
probably probe problem procedure proceed processor proclaim procure prod produce product profession professional proficient profile profit
profound program programme programmer programming progress prohibit project prologue prolong prominent promise promo promote prompt prone pronoun
pronounce proof proofread prop propagate propel proper property prophecy prophet proportion proposal propose proprietary prose prosecute prospect
prosper protagonist protect protein protest protocol proton prototype proud prove proven proverb provide provider provision provoke proximity
proxy prudent prune pseudo pseudocode psi psyche psychic psychology pub public publish pudding puddle puff pull pulp pulse pump pumpkin pun punch
punctual punish punk pupil puppet puppy purchase pure purge purify purple purpose purse pursue pursuit push put puzzle pyramid quad quadrant
quadratic quake qualify quality quantify quantity quantum quarantine quarrel quarry quart quarter quartz queen query quest question questionnaire
queue quick quiet quill quilt quirk quit quite quiz quota quote quotient rabbit raccoon race racial rack radar radial radiant radiate radical
radio radius raft rage raid rail railroad railway rain rainbow raise rake rally ram ramadan ramp ran ranch random rang range ranger rank ransom
rant rap rapid rapper rare rash raspberry rat rate rating ratio rational rationale rattle rave raven raw ray razor reach react reactor read
readable reader readily readme ready real realise realistic reality realize realm reap rear rearrange reason reassure rebel rebellion reboot
rebuild rebuttal recall recap receipt receive recent reception recess recipe recipient reciprocal recite reckon reclaim recognise recognize
recommend reconcile reconnect record recount recover recovery recreate recruit rectangle rectangular recur recurrence recursion recursive recycle
red redact redeem redefine redirect redo reduce redundancy redundant reed reef reel ref refactor refer referee reference referral refill refine
reflect reflex reform refrain refresh refuge refugee refund refusal refuse refute regain regard regardless regex regime regiment region regional
register registry regress regret regular regulate regulatory rehearse reign reimburse rein reinforce reinstall reject rejoice relate relative
relax relay release relevant reliable relic relief relieve religion religious reload relocate reluctant rely remain remainder remark remedy
remember remind reminder remix remnant remote removal remove renaissance rename render renew renewal renovate renown rent rental repair repay
repeat repel replace replay replica replicate reply repo report repository represent reproduce reptile republican reputation request require
rescue resemble resent reserve reservoir reset reshape reside residence resident residual residue resign resilient resin resist resize resolve
resonate resort resource respect respiratory respond response responsible rest restart restore restrain restrict result resume retail retain
retention rethink retina retire retreat retrieval retrieve retro retry return reunion reuse reveal revel revenge revenue reverb revere reversal
reverse revert review revise revisit revival revive revoke revolt revolve reward rewind rewrite rhetoric rhino rho rhyme rhythm rib ribbon rice
rich rid riddle ride rider riff rifle rift rig right rigid rigor rigorous rim ring rinse riot rip ripe ripple rise risen risk risky rite ritual
rival roadmap roam roar roast rob robe robin robot robotic robust rock rocket rocky rod rode rogue role roleplay roll rollback rollout romance
romantic roof rook rookie roommate root rope rose rosemary roster rot rotate rotor rotten rough round route router routine rover royal royalty
rub rubber rubbish rubric ruby rude rug rugby ruin ruler rum rumble rumor rune rung runner running runtime runway rural rush rust rustic rusty
sack sacred sacrifice sad saddle safari safe safeguard safety saga sage said sail sailor saint sake salad salary sale saline salmon salon saloon
salsa salt salute salvage sample samurai sanction sanctuary sand sandbox sandwich sandy sane sang sanitize sanity sank sap sapphire sarcasm sat
satellite satin satire satisfy saturate saturday saturn sauce sausage savage save savior savor savvy saw say scaffold scalable scalar scale scam
scan scandal scanner scar scarce scare scarf scarlet scary scatter scenario scene scenery scenic scent schedule schema scheme scholar sci science
scientific scientist scissors scold scoop scope score scorn scout scramble scrap scrape scratch scream screen screenplay screenshot screw scribe
script scroll scrub scrum scrutiny sculpt sculpture seafood seal seam seamless search season seasonal seat sec second secondary secrecy secret
secretary sect section sector secular secure security sediment see seed seek seem seen segment seize seldom select selector self selfie selfish
sell seller semantic semaphore semester semi seminar senate senator send sender senior sense sensible sensitive sensor sensory sent sentence
sentiment sentinel separate sequel sequence sequential serene serenity sergeant serial serialize serious sermon serpent serum servant serve
server serverless service session set setback setting settle setup seven seventeen seventh seventy sever several severe sew sewer sex sexual
shack shade shader shadow shaft shake shallow shaman shame shampoo shape shard share shareholder shark sharp sharpen shatter shave shear shed
sheep sheer sheet shelf shell shelter shepherd sheriff sherry shield shift shimmer shine shiny ship shipment shipping shirt shiver shock shoe
shone shook shoot shop shopping short shortage shortcut shorten shortest shot shoulder shout shove shovel show showcase shower shown shred shrimp
shrine shrink shroud shrub shrug shuffle shut shutdown shutter shuttle shy sibling sick side sidebar sidewalk siege sierra sieve sift sigh sight
sigma sigmoid sign signal signature significant signify signup silence silent silhouette silicon silk silly silo silver similar simile simmer
simple simplex simplify simply simulate simultaneous sin sincere sine sing singer single singleton singular sinister sink sip siren sister sit
sitcom site sitting situate situation six sixteen sixth sixty size skate skeleton skeptic sketch skew ski skill skim skin skip skirt skull sky
skyline slab slack slam slang slap slash slate slave slay sleek sleep sleeve slender slept slice slick slid slide slight slim slime sling slip
slit slogan slope slot slow slug slum slumber sly small smart smartphone smash smell smile smirk smoke smooth smoothie snack snag snail snake
snap snapshot snare snatch sneak sneeze sniff snippet snore snow snowflake soak soap soar sob sober soccer social sock socket soda sodium sofa
soft soften soil solace solar sold soldier sole solemn solid solitary solitude solo solution solve solvent somebody someday somehow somewhat
somewhere son sonata song songwriter sonic sonnet soothe sophisticated sorcerer sore sorrow sort sought soul sound soundtrack soup sour source
south southeast southern southwest sovereign sow soy spacecraft spaceship spade spam span spare spark sparkle sparrow sparse spatial spawn speak
speaker spear spec special specialist specialize specialty species specific specify specimen spectacle spectator spectral spectrum speculate
speech speed spell spend spent sphere spice spicy spider spike spill spin spinach spinal spine spiral spirit spiritual spit spite splash splendid
splice spline split spoil spoke spoken spokesman sponge sponsor spontaneous spoof spooky spoon sport spot spotlight spouse spray spread
spreadsheet spring sprinkle sprint sprite sprout spun spur spy squad squash squat squeeze squirrel ssn stab stability stabilize stable stack
staff stage stagger stain stair stake stakeholder stale stalk stall stamina stamp stance stand standalone standard stanza staple star starch
stardust stare stark starlight starship start startle startup starve stash stat state statement static stationary statistic statistical statue
status statute stay std steady steak steal stealth steam steel steep steer stellar stem step stereo sterile sterling stern stew steward stick
sticky stiff stigma stimulate stimulus sting stir stitch stochastic stock stoic stole stolen stomach stone stood stool stop stopped storage storm
story storyline storyteller stout stove straight straightforward strain strand strange stranger strap strategic strategy straw strawberry stray
streak stream streamline street strength strengthen stress stretch strict stride strife strike string strip stripe strive stroke stroll strong
struck struct structural structure struggle stub stubborn stuck student studio study stuff stumble stump stun stunt stupid sturdy style stylish
sub subclass subgroup subject sublime submarine submit subnet subscribe subsequent subset subsidiary subsidy subspace substance substantial
substitute substring subsystem subtitle subtle subtotal subtract subtree suburb subway succeed success successful successor succinct suck sudden
sue suffer suffice sufficient suffix sugar suggest suicide suit suitable suitcase sulfur sultan sum summarize summary summer summon sun sunday
sunflower sung sunk sunlight sunny sunrise sunset sunshine super superb superficial superhero superior supermarket supernatural supervise
supervisor supper supplement supplier supply support suppose suppress supreme surf surface surge surgeon surgery surgical surpass surplus
surprise surreal surrender surround surveillance survey survival survive survivor sushi suspect suspend suspense suspicion sustain swallow swamp
swan swap swarm sway swear sweat sweater sweep sweet swell swept swift swim swing swipe swirl switch sword swore sworn syllable syllabus symbol
symbolic symmetric symmetry sympathy symphony symptom sync synchronize synergy synonym synopsis syntax synth synthesis synthetic syrup system
systematic tab table tableau tablespoon tablet taboo tack tackle taco tactic tactical tag tagline tail tailor taint take takeaway taken tale
talent talk tall tally tame tan tandem tangent tangible tangle tango tank tap tape taper tapestry tar target tariff tart task taste tasty tattoo
tau taught tavern tax taxi taxonomy taxpayer tea teach teacher teal teammate teamwork tear tease teaspoon tech technical technician technique
techno tedious teen teenage teenager teeth tel telegram telemetry telephone telescope television tell temp temper temperature tempest template
temple tempo temporal temporary tempt ten tenant tend tendency tender tennis tenor tense tension tensor tent tentative tenth tenure term terminal
terminate terminology terrain terrible terrific terrify territory terror testament testify testimony text textbook textile texture thankful
thanksgiving thaw theft thematic theme theology theoretical theory therapist therapy thereafter thereby thermal thesis theta thick thief thigh
thin thing think third thirst thirteen thirty thorn thorough thought thousand thread threat threaten three threshold threw thrift thrill thriller
thrive throat throne throttle throughput throw thrown thrust thu thumb thumbnail thunder thursday tick ticket tickle tidal tide tidy tie tier
tiger tight tighten tile tilt timber time timeline timeout timer timestamp timetable timezone timid timing tin tinker tint tiny tip tire tissue
titan title toad toast tobacco toddler todo toe toggle toil toilet token told tolerance tolerate toll tomato tomb ton tone tongue tonic tonight
took tool toolbar toolkit tooltip tooth top topic topology torch tore torment torn tornado torque torrent torso torture toss total touch tough
tour tourism tourist tournament tow towel town toxic toy trace track tract tractor trade trademark tradeoff tradition traffic tragedy tragic
trailer train trait traitor trajectory tram trance tranquil transaction transcend transcribe transcript transfer transformer transient transit
translate transmit transparency transparent transplant transport transpose trap trash trauma travel traversal traverse tray tread treason
treasure treasury treat treaty tree trek tremble tremendous trench trend trial triangle triangular tribal tribe tribunal tribute trick trickle
tricky trie trigger trillion trilogy trim trinity trio trip triple triumph trivia trivial troll troop trope trophy tropical trouble troubleshoot
trousers trout truce truck true truly trumpet truncate trunk trust trustee truth try tub tube tuck tue tuesday tug tuition tulip tumble tumor
tuna tune tunnel tuple turbine turbo turbulent turf turmoil turn turnover turtle tutor tutorial tweak tweet twelfth twelve twenty twice twig
twilight twin twinkle twist twitch two type typical typo tyranny tyrant ugly uh ultimate ultra um umbrella unable unauthorized unaware uncertain
unchanged uncle unclear uncomfortable uncommon unconscious uncover undefined undergo undergraduate underground underline underlying undermine
underneath underscore understand understood undertake underwater undo unexpected unfair unfold unfortunate unhappy unicorn uniform unify
uninstall union unique unite unity universal universe unknown unleash unlike unlimited unload unlock unnecessary unpack unravel unrest unsafe
unseen unsigned unstable unsure unused unusual unveil upbeat upcoming update upgrade uphold uplift upload upper uppercase upright upset upside
upstairs upstream uptime upward uranium urban urge urgency urgent urine url usage use useful useless user username usher usual utility utilize
utmost utopia utter vacancy vacant vacation vaccine vacuum vague vain vale valid validate valor valuable value valve vampire vanilla vanish
vanity vapor var variable variance variant variety various vary vase vast vault vector vegan vegetable vegetarian vehicle veil vein velocity
velvet vendor vengeance venom vent venture venue venus verb verbal verbose verdict verge verify versatile verse version versus vertex vertical
vertices vessel vest vet veteran veterinary veto viable vibe vibrant vibrate vice vicinity vicious victim victor victory video viewer viewpoint
viewport vigil vigor vile villa villain vine vinegar vineyard vintage vinyl viola violate violence violent violet violin viral virgin virtual
virtue virus visa visible vision visit visitor visual visualize vital vitamin vivid vocabulary vocal vodka vogue voice voicemail void vol
volatile volcano volleyball volt voltage volume voluntary volunteer vomit vortex vote voucher vow vowel voyage vs vulnerability vulnerable wade
waffle wage wagon waist wait waiter waitress waive wake walker wall wallet wallpaper walnut waltz wand wander wanna want war ward warden wardrobe
warehouse warfare warm warmth warn warning warp warrant warranty warrior wary wash wasp waste watch water waterfall watermark watt wave
wavelength waver wax weak weaken weakness wealth wealthy weapon wear weary weather weave web webhook webinar webpage website wed wedding wedge
wednesday weed week weekday weekend weep weigh weight weird welcome weld welfare well wellness went wept west western wet whale wheat wheel
whereby wherever whichever whilst whim whip whirl whisk whiskey whisper whistle white whiteboard whitespace whoa whole wholesale wicked wide
widen widespread widget widow width wield wife wifi wig wiki wild wildcard wilderness wildlife willing willow win wind window wine wing wink
winner winning winter wipe wire wireless wisdom wise wish wit witch withdraw withdrawal wither withhold withstand witness witty wizard woe woke
wolf wolves woman womb women wonder wonderful wood wooden woodland wool word wore work workaround workbook worker workflow workforce workload
workout workplace worksheet workshop workspace world worldwide worm worn worry worse worship worst worth worthy wound woven wow wrap wrapper
wrath wreck wren wrench wrestle wrinkle wrist write writer written wrong wrote www yacht yard yarn yawn yeah year yearn yeast yell yellow yep
yield yo yoga yogurt young youth zeal zebra zen zenith zero zest zeta zinc zip zodiac zombie zone zoo zoom
`;
