// In lower case and without accents. A name that is also an ordinary word or a place is in that list too.

const ENGLISH = `
aaron abby abigail ada adam addison adele adrian adrienne agnes aidan aiden aileen aimee alan alana alaric alasdair albert alec alex alexa
alexander alexandra alexis alfie alfred alice alicia alisha alison alistair allan allen allison alma alvin alyssa amanda amber ambrose amelia
amos amy andrea andrew andy angela angelica angelina angie angus anita ann anna annabel anne annette annie anthony antoinette aoife april
arabella archie ariana ariel arlene arnold arthur ashlee ashley ashton aubrey audrey austin autumn ava avery bailey barbara barnaby barney barry
beatrice becky belinda bella ben benjamin bennett bernadette bernard bernice bert bertha bertram beryl bessie beth bethany betsy betty beverly
bill billie billy blair blake blanche bob bobbie bobby bonnie brad bradley brady brandi brandon brandy brayden brenda brendan brent brett brian
briana brianna bridget britney brittany brock brody bronwyn brooke bruce bryan bryce byron caitlin caitlyn caleb callum calvin cameron camille
candace candice cara carl carla carly carmen carol carole caroline carolyn carrie carson carter carys casey cassandra cassidy cassie catherine
cathy catriona cecil cecilia cedric celia cerys chad charity charlene charles charlie charlotte chase chelsea cheryl chester chloe chris
christian christie christina christine christopher christy chuck cian ciara ciaran cillian cindy claire clara clare clarence clark claude claudia
clayton cliff clifford clifton clint clinton clive clyde cody colby cole colin colleen collin colton connie connor conor constance cooper cora
cordelia corey cormac cornelius cory courtney craig crispin crystal curtis cynthia dafydd daisy dale damian damien damon dan dana daniel danielle
danny daphne darcy darla darlene darnell darragh darrell darren darryl daryl dave david dawn dean deandre deanna debbie deborah debra declan
delia della delores denise dennis derek derrick deshawn desiree desmond devin devon dexter diana diane dianne dolores dominic don donald donna
donnie donovan dora doreen doris dorothy doug douglas drew duane duncan dustin dwayne dwight dylan earl easton ebony eddie edgar edith edmund
edna edward edwin eileen eilidh elaine elara eleanor eleri eli elijah elise eliza elizabeth ella ellen ellie elliot elliott elmer eloise elsie
elspeth ember emerson emily emma emmett eoin eric erica erin ernest ernie esther ethan ethel euan eugene eunice evan evander eve evelyn everly
evie ewan ezekiel ezra faith fannie faye felicia felicity fergal finlay finley finn fiona flora florence floyd frances francis frank frankie
franklin fraser fred freddie frederick freya gabriel gabrielle gail gareth garrett garry gary gavin gemma gene geoff geoffrey george georgia
georgina gerald geraldine gerard gertrude gethin gilbert gillian gina gladys glen glenda glenn gloria gordon grace gracie graeme graham grant
grayson greg gregg gregory gretchen guy gwen gwendolyn hailey haley hamish hank hannah harley harold harper harriet harrison harry harvey hattie
hayden hayley hazel heather heidi helen henrietta henry herbert herman hilary hilda holly homer hope horace howard hubert hudson hugh hunter iain
ian ida imani imogen irene iris irma irving isaac isabel isabella isabelle isaiah isla ivy jack jackie jackson jacob jacqueline jade jaime jake
jalen jamal james jamie jan jane janet janice janie janine jared jasmine jason jasper jaxon jay jayden jayne jean jeanette jeanne jeff jeffery
jeffrey jen jenna jennie jennifer jenny jeremiah jeremy jermaine jerome jerry jess jesse jessica jessie jill jillian jim jimmie jimmy jo joan
joann joanna joanne jocelyn jodi jodie jody joe joel joey john johnnie johnny jon jonah jonathan jonathon jordan joseph josephine josh joshua
josiah josie joy joyce juanita jude judith judy julia julian julie juliet june juniper justin justine kaitlyn kara karen kari karl karla kate
katelyn katherine kathleen kathryn kathy katie katrina katy kay kayden kayla kaylee keira keisha keith kelley kelly kelsey kelvin ken kendall
kendra kendrick kenneth kenny kent kerry kevin kieran kim kimberley kimberly kinsley kirk kirsten kirsty krista kristen kristi kristin kristina
kristine kristy krystal kurt kyle kylie lacey lachlan lakisha lamar lance landon larry latasha latoya laura laurel lauren laurence laurie
lawrence layla leah lee leigh leila lela lena leo leon leona leonard leroy lesley leslie lester levi lewis liam lillian lillie lilly lily linda
lindsay lindsey lionel lisa liz lloyd logan lois lola lonnie loren loretta lori lorna lorraine louis louise lowell lucas lucille lucy luke luna
luther lydia lyle lynda lynn lynne lysander mabel mackenzie maddison maddox madeleine madeline madison mae maggie maisie makayla malachi malcolm
mallory mamie mandy marc marcia marcus margaret margie marian marianne marie marigold marilyn marion marissa marjorie mark marlene marquis marsha
marshall martha martin marty marvin mary maryann mason mathew matilda matt matthew mattie maureen maurice max maxine maxwell may maya megan
meghan melanie melinda melissa melody melvin meredith mhairi mia micah michael micheal michele michelle mike mildred miles millie milton mindy
minnie miranda miriam misty mitchell molly mona monica monique morag morgan morris muriel murray myra myrtle nadine nancy naomi natalie natasha
nate nathan nathaniel neal neil nellie nelson nettie niamh nicholas nichole nick nicola nicole nigel nikki nina noah noel nolan nora norma norman
oakley oisin olive oliver olivia ollie opal orla oscar otis ottilie owen padraig paige paisley pam pamela parker pat patience patricia patrick
patsy patti patty paul paula paulette pauline pearl peggy penelope penny percival percy perry pete peter peyton phil philip philippa phillip
phineas phoebe phyllis piper polly poppy preston priscilla prudence quentin quinn rachael rachel ralph ramona randall randolph randy ray raymond
rebecca rebekah reece regina reginald renee reuben rex rhiannon rhonda rhys richard rick rickey ricky riley rita rob robbie robert roberta robin
robyn rochelle roderick rodney roger roisin roland ron ronald ronnie rory rosa rosalie rosalind rose rosemary rosie ross rowan roxanne roy
ruaridh ruby rudy rufus rupert russell ruth ryan ryker sabrina sadie sage sally sam samantha sammy samuel sandra sandy saoirse sara sarah
savannah scarlett scott scout seamus sean sebastian selena seraphina seth shane shanice shannon shari sharon shaun shauna shawn shawna sheena
sheila shelby sheldon shelia shelley shelly sheri sherman sherri sherry sheryl shirley sian sidney sienna silas simon sinead siobhan skylar sonia
sonya sophia sophie spencer stacey staci stacy stan stanley stella stephanie stephen steve steven stewart struan stuart sue summer susan susie
suzanne sydney sylvester sylvia tabitha tamara tami tamika tammy tamsin tanisha tanner tanya tara tasha taylor ted terence teresa terrance
terrell terrence terri terry tess tessa thaddeus thelma theo theodore theresa thomas tiffany tim timmy timothy tina toby todd tom tommy toni tony
tonya tracey traci tracy travis tremaine trent trevor tricia tristan troy tyler tyrone tyson valerie vanessa velma vera verity verna vernon
veronica vicki vickie vicky victor victoria vincent viola violet virgil virginia vivian wade wallace walter wanda warren wayne wendell wendy
wesley whitney wilbur wilfred will willard william willie willis willow wilma winifred winston wren wyatt xavier yolanda yvette yvonne zach
zachary zara zoe zoey
`;

const ROMANCE = `
abel adela adolfo adriana agustin agustina aitor ainhoa alba alberto alejandra alejandro alfonso alfredo alonso alvaro amalia amparo ana
andres angel angeles antonia antonio araceli armando arturo aurelio aurora beatriz belen benito bernardo blanca bruno camila camilo carlos
carlota carolina catalina cesar clemente concepcion consuelo cristian cristina cristobal daniela dario diego domingo eduardo efrain elena
elias elisa elvira emiliano emilia emilio enrique ernesto esperanza esteban estela eugenia eugenio eva ezequiel fabian fabiola facundo
federico felipe felix fermin fernanda fernando fidel florencia francisca francisco gabriela gaspar gerardo gilberto gonzalo graciela gregorio
guadalupe guillermo gustavo hector hernan horacio hugo humberto ignacio iker ines inmaculada isidro ismael ivan jacinto javier jesus jimena
joaquin jordi jorge jose josefa josefina josep juan juana juliana julieta julio lautaro leandro leonardo leonor leticia lidia liliana lorena
lorenzo lourdes lucia luciana luciano luis luisa luz macarena magdalena manuel manuela marcela marcelo marco marcos margarita maria mariana
mariano maribel marina mario marisa marisol marta martina mateo matias mauricio maximiliano mercedes miguel milagros moises montserrat
natalia nerea nestor nicolas nieves noelia nuria octavio olga omar orlando osvaldo pablo paloma paola pascual patricio pedro pilar rafael
ramiro ramon raquel raul rebeca ricardo roberto rocio rodolfo rodrigo rogelio rolando rosario ruben salvador santiago saul sergio silvia
sofia soledad susana teodoro tomas ulises valentin valentina valeria vicente violeta ximena
afonso alessandra alexandre aline anderson andre andreia antonieta bianca breno bruna caio carolin catarina caua cauan clarice
danilo davi debora diogo duarte edson eduarda emanuel emanuelle enzo estevan evelin fabio fabricio fatima filipa filipe flavia flavio
gabrielly giovana giovanna goncalo guilherme heitor helena heloisa henrique igor isabela isadora joana joao joaquim kaua kauan kaue lara
larissa lavinia livia luan luana luiz luiza mafalda marcio margarida mateus matheus murilo nuno otavio paulo rafaela raissa renan renata
renato rui sebastiao simone tania tatiana thais thiago tiago vasco vinicius vitor vitoria wagner yasmin
achille adalberto adelina adriano agata agnese agostino aldo alessandro alessia alessio alfio amedeo angelo annalisa annamaria annunziata
antonella antonietta antonino arianna assunta attilio augusto benedetta benedetto berto calogero carlo carlotta carmela carmelo carmine
caterina cesare chiara cinzia cirillo ciro claudio concetta corrado cosimo costanza cristiano damiano daniele dante davide domenica domenico
donatella donato edoardo eleonora elio elisabetta emanuela emanuele enrica enrico ermanno ettore ezio fabrizio fausto federica ferdinando
filippo filomena fiorella fiorenzo franca francesca francesco franco fulvio gabriele gabriella gaetano gaia gennaro giacomo giada giancarlo
gianfranco gianluca gianna gianni ginevra gino gioia giorgia giorgio giovanni gisella giulia giuliana giuliano giulio giuseppe giuseppina
graziella guglielmo guido ilaria ivo jacopo letizia lino loredana luca lucio lucrezia ludovica luigi maddalena marcella marcello margherita
massimiliano massimo matteo mattia maurizio mauro michela mirella mirko nadia nicoletta niccolo nino noemi nunzio ornella paolo pasquale
patrizia piero pierluigi pietro quinto raffaele raffaella remo renzo riccardo rocco romano romeo rosanna rossana rossella ruggero salvatore
samuele sandro saverio serena silvana silvano silvio simona stefania stefano tiziana tiziano tommaso tullio ugo umberto valerio vincenza
vincenzo vito vittoria vittorio viviana
adeline adrien agathe alain albertine alphonse amandine amelie anais anatole annick anouk antoine apolline armand arnaud aude auguste
augustin aurelie aurelien aurore axel baptiste bastien benoit bertrand blaise brigitte capucine cecile celeste celine chantal christelle
christiane christophe claudette claudine clemence clement clementine clotilde colette coralie corentin corinne cyril delphine denis didier
dominique edouard eliane elisabeth elodie emile emilie emmanuel emmanuelle estelle etienne evelyne fabien fabienne fabrice fanny fernand
fleur florent florian francine franck francois francoise frederic gael gaelle gaetan gaston gauthier genevieve geoffroy georges germain
ghislaine gilles ginette gisele gregoire guillaume gustave helene henri henriette herve honore hugues jacques jeannine jeremie joelle
josette josiane jules julien juliette laetitia laure laurent lea leonie lise loic luc lucie lucien lucienne ludovic lydie mael maelle magali
manon marcel margaux margot marguerite martine maryse mathieu mathilde mathis matthieu maud maxence maxime michel micheline mireille morgane
nathalie noemie oceane octave odette odile olivier pascal pascale patrice perrine philippe pierre raoul raphael regis remi remy renaud rene
romain romane sabine sandrine sebastien serge severine solange solene stephane sylvain sylvie therese thibault thibaut thierry valentine
veronique virginie yann yannick yves
adina alexandru alin alina anca andreea andrei bogdan catalin ciprian constantin corina cosmin costel doina dorin dragos dumitru elisabeta
florin florina gheorghe ileana ilie ioan ioana ion ionela ionut iulia iulian liviu lucian luminita madalina marius mihaela mihai mircea
nicolae nicoleta oana octavian ovidiu petru radu raluca razvan rodica roxana sorin stefan teodora tudor valeriu vasile viorel viorica vlad
`;

const GERMANIC = `
achim andreas anett angelika anja anke annegret anneliese annika antje anton armin arne astrid barbel bastian beate benedikt bernd bernhard
bettina birgit bjorn britta burkhard carina carsten christa christoph clemens cornelia dagmar detlef dieter dietmar dietrich dirk dominik
dorothea eberhard eckhard egon elfriede elke emil erich erik erika ernst erwin ferdinand franz franziska frauke frieda friedrich fritz gabi
georg gerd gerda gerhard gertrud gisela gottfried gregor greta gudrun gunter gunther guenter hanna hannelore hannes hans harald hartmut
hedwig heike heiko heinrich heinz helga helmut hendrik henning hermann hildegard holger horst ilse ines inge ingeborg ingo ingrid irmgard
jakob jana janina jannik jens joachim jochen joerg johann johanna johannes jonas jorg josef juergen juliane jurgen jutta kai karin karsten
katharina kathrin katja katrin kerstin klara klaus konrad konstantin lars lennart lothar ludwig luise lukas lutz maik manfred mareike
margarete margit marko markus mathias matthias maximilian meike michaela monika moritz nico niklas nils norbert olaf otto petra philipp
rainer ralf reiner reinhard renate rolf rudiger rudolf siegfried sigrid silke sonja stefanie steffen steffi stephan susanne sven swen tanja
thorsten till timo tobias torsten udo ulrich ulrike urs ursula uta ute uwe verena volker waltraud werner wiebke wilfried wilhelm wolfgang
aaltje anneke annelies annemarie arie arjan arjen bart bas bram cees cornelis daan diederik eline els esmee evert femke floor floris frans
geert gerben gerrit gijs hanneke harm hendrika henk ineke jaap jacoba jacobus janneke jelle jeroen jesper joep johan joke jolanda joop joost
joris kees koen lieke liesbeth lieve lotte luuk maaike maarten marieke marijke marinus marjolein marloes martijn maartje menno merel mieke
niels noor piet pieter pim renske rik roel roos rutger ruud sander sanne saskia sem sjoerd stijn teun thijs tijn tineke wilhelmina willem
willemijn wim wout wouter
aage agneta aksel alva anders anette annelise arvid asbjorn asger aslaug asta bengt bente berit birger birgitta birgitte birthe
bjarne bo bodil borge camilla cathrine cecilie christer christoffer dag ditte dorte ebba ebbe egil einar eirik eivind elin elina elsa else
emelie erlend erling esben eskil espen filip flemming folke frederik frederikke fredrik freja frida frode geir gitte goran gosta grete grethe
gro gunhild gunilla gunnar gunvor gustaf gustav hakan hakon halvor hanne hedda hege helge helle henrik hilde hjalmar holm inga ingeborg
ingegerd ingemar inger ingvar ingvild isak ivar janne jarl jeppe joakim jonna jorgen jorn josefin josefine jytte kaj kajsa karoline kasper
katarina katrine kirstine kjell kjersti kjetil knud knut kristian kristoffer laerke lasse leif lene lennart line linn linnea linus lisbeth
liv lone lovisa ludvig mads magnus maja majken malene malin malte maren margareta margrethe mari marit mathilda mats mattias merete mette
mikael mikkel moa mogens morten nanna niclas nicklas nicolai nikolaj oddvar ola olav ole olle olof oskar ove oystein oyvind palle peder
pernille pia pontus poul preben ragnar ragnhild randi rasmus reidar rickard rikke roar ronja rune sanna sigbjorn signe sigurd silje sindre
siri siv sofie solveig soren staffan steen steinar stian stig stina stine sune svein svend sverre synnove terje thea thor thora tilde tone
tor torben torbjorn tord tore torgeir torkel tove trine trond troels trygve tuva ulf ulla ulrik ulrika unni valdemar vegard vibeke vidar
viggo viktor vilde vilhelm ylva yngve
arni arnar asdis asgeir baldur birgir birna bjarni bryndis dagur elisabet erla eyglo fridrik gisli gudbjorg gudjon gudmundur gudny hafdis
halldor halldora haraldur haukur hildur hrafn hrafnhildur hulda ingibjorg jonina katla kolbrun kristjan olafur petur ragnheidur sigridur
sigrun sigurdur snorri steinunn sveinn thordis thorsteinn unnur valgerdur aputsiaq malik naja nivi nuka pipaluk ivalu inuk aviaja minik
`;

const CENTRAL_AND_EASTERN = `
aapo aarne aino aki aleksi anneli annikki anniina antero antti anu ari arja arto eemeli eero eeva eija eila eino elli erkki esa esko hannele
hannu harri heikki heli helmi henna iida ilkka ilmari irja jaakko jaana jani jari jarkko jarmo jenni johannes joni joonas jorma jouko jouni
juha juhani juho jukka jussi jyrki kaarina kaija kaisa kalevi kalle katri kauko kimmo kirsi kristiina lauri leena liisa maarit maija marja
marjatta marjo markku martti matti merja mervi miia mika mikko minna mirja niina niko oiva olavi olli onni outi paavo paivi pasi pauli pekka
pentti pertti petri petteri pirjo pirkko raija raimo reijo reino riikka riitta risto ritva saara sakari sami sari satu seija seppo sinikka
sirkka sirpa suvi taina tapani tapio tarja tauno teemu terhi tero terttu tiina toivo tommi tuomas tuomo tuula tuuli tuulikki vaino veikko
veli vesa ville andrus kadri kaja maarja priit tiit toomas urmas andris janis juris liga ilze inese maris algirdas darius egle giedre
mindaugas rasa ruta vytautas
agnieszka albin aleksander aleksandra aleksy alicja andrzej aneta aniela anastazja arkadiusz artur augustyn bartek bartlomiej bartosz beata
benedykt blazej bogumil bogumila boguslaw boguslawa boleslaw bozena bronislaw bronislawa cecylia cezary czeslaw czeslawa danuta dariusz
dawid dominika dorota edyta elzbieta eugeniusz ewa ewelina felicja feliks franciszek fryderyk genowefa grazyna grzegorz halina henryk
henryka honorata ignacy irena ireneusz iwona izabela jacek jadwiga jakub janusz jaroslaw jedrzej jerzy jolanta jozef jozefa judyta julita
juliusz justyna kacper kamil kamila karina karol karolina katarzyna kazimiera kazimierz kinga klaudia kornelia krystian krystyna krzysztof
lech leokadia leszek lucja lucjan lucyna ludwik lukasz maciej magda malgorzata malwina marcin marek marianna mariola mariusz marzena mateusz
michal michalina mieczyslaw mikolaj milosz miroslaw miroslawa oliwia patrycja patryk paulina pawel piotr przemyslaw radoslaw rafal roman
ryszard seweryn slawomir stanislaw stanislawa sylwester sylwia szczepan szymon tadeusz teodor tomasz tymoteusz urszula waclaw waldemar
walenty weronika wieslaw wieslawa wiktor wiktoria wincenty wioletta witold wladyslaw wlodzimierz wojciech zbigniew zdzislaw zenon zofia
zuzanna zygmunt
alena ales alois alzbeta andrej anezka antonin barbora bedrich blanka bohumil bohuslav dalibor denisa drahomira dusan eliska frantisek hana
ilona iva ivana iveta jarmila jaromir jaroslav jaroslava jindrich jiri jirina jitka juraj kamila karel katerina kveta ladislav lenka libor
libuse lubomir lubos ludek ludmila marketa matej milada milan milena milos miloslav miroslav miroslava ondrej oldrich otakar pavel pavla
pavlina petr radek radim radka romana rostislav ruzena sarka stanislav stepan stepanka svatopluk tereza vaclav vendula veronika vit
vladimir vladislav vlasta vlastimil vojtech zbynek zdena zdenek zdenka zuzana
aleksandar alenka aljaz alojz ante anze biljana blaz bojan bojana boris borut bostjan bozidar bozo branimir branka branko damir damjan
danica danijel danijela darinka darja darko davor davorin dejan dinko domagoj dragan dragana dragica drago dragutin drazen dubravka dubravko
franc franjo gasper gordana hrvoje ivanka ivica jadranka jaka janez janja janko jasmina jasna jelena jernej josip josipa jovan jovana joze
jozefa jozica jure katica klemen kresimir kristijan ksenija lana ljerka ljiljana ljubica lovro lucija luka majda marica marija marijan
marijana marin marjan marjeta mateja matic matija matjaz metka miha milica miljenko miodrag mira miran mirjana mitja mladen mojca nada
natasa nebojsa nejc nemanja nenad neven nevenka nika nikola nikolina polona predrag primoz radovan rok ruza sanja sasa senka sinisa slavica
slavko slobodan snezana snjezana spela srdan stanko stipe stjepan suzana tadej tatjana tihana tihomir tjasa tomaz tomislav uros urska vedran
vesna vinko visnja vjekoslav vlado vlatka zdravko zeljka zeljko ziga zlata zlatko zoran zorica zrinka zvonimir zvonko
abram afanasy akim aleksandr aleksei aleksey alexei alexey alevtina alla alyona anastasia anastasiya anatoly anatoliy andrey andriy anfisa
antonina arina arkady arseny artem artyom bohdan daniil daria darya dasha dimitar dimitri dmitri dmitriy dmitry dmytro egor ekaterina
elizaveta evgenia evgeny fedor fyodor galina gennady georgi georgy gleb grigory ilya inna irina iryna katya kirill klavdia ksenia larisa
leonid lev lyubov lyudmila makar maksim mariya masha matvey maxim mikhail misha mykola nadezhda natalya nataliya nikita nikolai nikolay
oksana oleg oleksandr olena petro polina pyotr raisa rostislava ruslan sasha semyon sergei sergey serhiy stoyan svetlana taisia taras tatyana
timofey timur todor ulyana vadim valery varvara vasily vasiliy viktoria vitaly volodymyr vsevolod vyacheslav yana yaroslav yegor yekaterina
yelena yevgeny yulia yuliya yuri yuriy yury zakhar zinaida zoya
adrienn agoston akos andras aniko antal aranka arpad attila balazs balint barnabas bela bence bendeguz benedek bertalan boglarka borbala
botond csaba csilla denes dezso dorottya edit elemer emese endre eniko erno erzsebet eszter etelka fanni ferenc fruzsina gabor gellert
gergely gergo geza gizella gyongyi gyorgy gyozo gyula hajnalka ibolya ildiko imre istvan janka janos jeno jolan jozsef judit julianna kalman
karoly katalin kristof krisztian krisztina lajos laszlo levente lilla lorant marton mate matyas mihaly miklos nandor nikolett orsolya
piroska reka rozalia sandor sarolta szabolcs szilard szilvia tamas tibor timea tunde vilmos virag zita zoltan zsigmond zsofia zsolt zsombor
zsuzsa zsuzsanna
alexandros anastasios athanasios christos despina dimitra dimitrios dimitris eleni evangelia evangelos georgios giannis giorgos ioanna ioannis
konstantina konstantinos kostas michalis nikolaos nikos panagiotis spyros stavros vasiliki vasilis yannis agron arben besnik drita ilir
aram armen anahit tigran giorgi levan tamar
`;

const WEST_ASIAN_AND_AFRICAN = `
ahmet alper arda asli aylin ayse aysel bahar banu baris berk burak burcu busra canan cem cemal cengiz ceren deniz derya dilek ebru ece ekrem
elif emine emir emre enes engin erdem eren erkan esra fatih fatma filiz furkan gamze gizem gokhan gul gulsen hakan halil hatice hulya huseyin
ilker ipek irem ismail kaan kadir kemal kerem levent mehmet melek meltem mert merve meryem metin murat nur nuray oguz onur orhan osman ozan
ozge ozgur ozlem pinar ramazan recep seda selim selin sema serkan sevgi sevim sibel sinan suleyman tolga tugba ufuk ugur umut volkan yasemin
yavuz yigit yusuf zehra zeynep
abbas abd abdallah abdel abdul abdulaziz abdullah abdulrahman abu adel adil adnan afaf ahmad ahmed aisha akram alaa ali alia aliyah amal
amani amin amina amir amira amjad ammar amr anas anis anwar arif asad ashraf asif asma atif aya ayesha ayman aziz aziza badr bashir basim
basma bassam bilal bushra dalal dalia dawud dina fadi fadil fahad fahd faisal farah farhan farid farida faris farouk fathi fatimah fawzi
firas fouad ghada ghassan habib habiba hadi hafsa haitham hakim hala halim halima hamad hamid hamza hanan hani haroun hasan hashim hassan
hatem hiba hisham huda husain husam hussain hussein ibrahim idris ihab imad iman imran iqbal irfan isam issa jabir jafar jalal jamil jamila
jawad junaid kamal kareem karim karima kashif khadija khaled khalid khalil laila lamia latif latifa lina lubna maha mahdi maher mahmoud
mahmud majid malak malika manal mansour mariam marwa marwan maryam mazin mohamed mohammad mohammed mostafa moustafa muhammad muhammed muna
munir murad musa mustafa nabil nabila nadeem nader nadir naeem naila naima najib najla nasir nasser nawal nizar noura nour osama qasim rabia
rachid rafiq rahim rami rana rania rashad rasha rashid reem riad rida rima saad sabah sabir saeed safa safiya sahar salah saleh salim salima
salma salman samar sameer samia samir samira sana saud sayed shadi shahid shakir sharif sulaiman sultan sumaya taha tahir talal tamer tarek
tariq tawfiq umar usman wafa wael wahid waleed walid waseem wasim yahya yasir yasmine yasser younes yousef youssef zahra zaid zain zainab
zakaria zaki zayd ziad
afshin alireza arash arman azadeh babak bahram behnam behrouz bijan cyrus dariush ehsan elham esmail farhad farzad farzaneh fatemeh fereshteh
golnaz hamed hossein javad kamran kaveh kian kourosh laleh leyla mahnaz mahsa majid masoud mehdi mehran mehrdad mina mitra mohsen mojtaba
morteza narges nasrin navid nazanin neda negar niloufar nima omid parisa parvin parviz payam pouya ramin reza roya saman sepideh shabnam
shahram shirin shiva siamak sima soheil soraya vahid
adlan akhmad akhmed alikhan alkhazur anzor apti arbi aslan aslanbek ayub bekkhan beslan bulat dzhokhar ilyas islam khamzat khasan khava
kheda lecha luiza madina magomed movsar movladi ramzan rizvan rustam said salambek shamil supyan turpal vakha zalina zarema zaur zelimkhan
aigul aliya arman askar azamat daniyar gulnara marat nurlan serik
amit ariel avi avraham chaim chana eitan eyal gal ilan itai meir menachem moshe noa noam oren rivka shira shlomo tal uri yaakov yael yitzhak
yosef yossi
abebe abena abiodun abimbola adaeze adaobi adanna adebayo adebola adewale akua akwasi almaz ama amadi amadou amaka amara aminata ayodele
babajide babatunde bekele bongani bukola busisiwe chiamaka chibuike chibuzo chidi chidiebere chidinma chidubem chiemeka chijioke chika
chikelu chima chinedu chinelo chinonso chinwe chinyere chioma chukwudi chukwuemeka chukwuma ebele efua ekene emeka esi fatou fatoumata femi
folake funke funmilayo haile ibrahima ifeanyi ifeoma ikechukwu ikenna jabari jabulani juma kagiso kamau kayode kehinde kelechi kofi kojo
kwabena kwaku kwame kwasi lerato lindiwe makena mamadou mandla mariama moussa mpho mwangi naledi neema ngozi njeri nkechi nkiruka nnamdi
nneka nomvula nwanneka obinna ogechi okechukwu olamide olufemi olumide oluwaseun onyekachi onyeka ousmane precious segun sibusiso sipho
sizwe tadesse taiwo tatenda tebogo temitope tendai tesfaye thabo thandi thandiwe themba tigist tunde uche uchenna ugochukwu wanjiku yaw
yetunde zanele zodwa zuri
`;

const SOUTH_AND_EAST_ASIAN = `
aakash aarav aarti abhay abhishek aditi aditya aishwarya ajay ajit akash akhil akshay alok aman amar amrita anand ananya anil anirudh anjali
ankit ankita anupam anuradha anusha aparna aravind archana arjun arun aruna arvind asha ashish ashok ashwin ayush balaji bharat bhavna
chandra chetan deepa deepak deepika dev devendra dhruv dilip dinesh divya diya farhana ganesh gaurav gautam gayatri geeta girish gita gopal
govind gurpreet hari harish harpreet harsh hemant indira isha ishaan jaya jayant jyoti kabir kajal kalpana kamala karan karthik kavita kavya
kiran kishore komal krishna kunal lakshmi lalit lata madhav madhu madhuri mahesh mamta manish manisha manoj manpreet meena meera mohan mohit
mukesh murali nandini naresh narendra naveen neelam neeraj neha nidhi nikhil nilesh nisha nitin padma pallavi pankaj parvati pooja poonam
prabhu pradeep prakash pramod pranav prasad prashant praveen preeti prem priya priyanka radha radhika raghav rahul raj raja rajan rajat
rajeev rajendra rajesh rajiv raju rakesh ram ramesh rani ranjit rashmi ravi ravindra rekha rishi ritu riya rohan rohit sachin sagar sandeep
sandhya sangeeta sanjay sanjeev santosh sarita satish savita seema shalini shankar shilpa shivani shreya shruti shweta shyam siddharth
simran sita smita sneha sonal sridhar srinivas subhash sudha sudhir sujata suman sumit sunil sunita suraj suresh surya sushil sushma swati
tanvi tarun uday uma umesh usha vandana varsha varun venkat venkatesh vidya vihaan vijay vikas vikram vinay vinod vishal vishnu vivek yash
yogesh
aiko akane akemi akihiro akiko akio akira aoi asami asuka atsuko atsushi ayaka ayako ayumi chie chihiro chiyo daichi daiki daisuke eiji emi
emiko eri eriko fumiko fumio goro hajime haruka haruki haruko haruna haruto hayato hideaki hideki hideo hikaru hina hinata hiro hiroaki
hiroki hiroko hiromi hiroshi hiroyuki hisashi hitomi hitoshi ichiro isamu jiro jun junichi junko kaede kaito kana kanako kaori kaoru katsumi
kazuhiro kazuki kazuko kazuo kazuya kei keiko keisuke kenichi kenji kenta kentaro kiyoshi koichi koji kota kumiko kyoko machiko mai maki
makoto mami manabu mariko masahiro masako masami masao masaru masashi masato masayuki mayu mayumi megumi michiko midori miho miki minoru mio
misaki mitsuo miyu miyuki mizuki momoko nana nanami naoki naoko naoto natsuki natsumi noboru nobuko nobuo noriko osamu rei reiko ren rie rika
riko riku rin ryo ryoko ryota ryu sachiko saki sakura satoko satomi satoru satoshi sayaka sayuri seiji setsuko shigeru shin shinichi shinji
shiori shizuka sho shota shun sora sota susumu tadashi taiki takahiro takako takao takashi takayuki takeshi takumi takuya taro tatsuya
tetsuya tomoko tomoya toru toshiko toshio tsubasa tsutomu yasuko yasuo yoko yoshiko yoshio yosuke yui yuichi yuji yuka yukiko yuki yuko yumi
yumiko yusuke yuta yutaka yuto yuuki
bao bo chao chun cheng dong fang fei fen feng gang guang guo hai hao heng hong hua huan hui jia jian jiang jianguo jiao jie jin jing ju kang
kun lan lei li lian liang lijuan lin ling mei meng min ming ning peng ping qi qian qiang qing qiu rong shan sheng shu shui tai tao tian ting
wei wen xia xiang xiao xiaoling xiaoming xiaoyan xin xing xiu xiuying xue xun yan yang yi ying yong yu yuan yue yun zhen zheng zhi zhong
dae eun eunji hye hyun jae ji jihoon jisoo jiwoo jiyoung joon minji minjun minho sang seo seojun seung soo soojin sung woo yeon yuna
anh bich binh cam chau chi cuong dat diem diep duc dung duy giang ha hanh hien hieu hoa hoai hung huong huu huy huyen khanh kiet kieu lien
linh loan minh nam nga ngoc nguyet nhan nhung oanh phong phuc phuong quan quang quoc quyen quynh tam thang thanh thao thi thien thinh thu
thuy tien toan trang trinh trung tuan tuyet uyen viet vinh xuan yen
anan anong apinya arthit boonmee chai chaiya kanya kittisak malee narong nattapong niran pornthip prasert siriporn somchai somsak somying
suda supaporn thanawat wanida wichai adi agung agus ani ayu bambang budi dewi dian dwi eka eko endang fitri hendra indah joko kartika lestari
made ketut nurul putra putri ratna rina rizky rudi sari siti sri wahyu wati wayan yanti aroha hemi kiri leilani keanu moana sione tane wiremu
`;

const CYRILLIC = `
александр алексей анатолий андрей антон артем борис вадим валерий василий виктор владимир дмитрий евгений иван игорь илья кирилл константин
максим михаил никита николай олег павел петр роман сергей юрий александра алина анастасия анна валентина виктория галина дарья екатерина
елена ирина ксения людмила марина мария наталья оксана ольга светлана татьяна юлия олена олександр андрій тарас микола георги димитър
`;

export const GIVEN_NAMES = [
  ENGLISH,
  ROMANCE,
  GERMANIC,
  CENTRAL_AND_EASTERN,
  WEST_ASIAN_AND_AFRICAN,
  SOUTH_AND_EAST_ASIAN,
  CYRILLIC,
].join("");
