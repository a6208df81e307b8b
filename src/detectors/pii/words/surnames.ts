// In lower case and without accents. Surnames with a telling ending, such as -ski or -sson, mostly need no entry.

const ENGLISH = `
abbott adams adkins alexander allen anderson andrews armstrong arnold atkins atkinson austin bailey baker baldwin ball banks barber barker
barlow barnes barnett barr barrett barton bates baxter beck bell bennett benson bentley berry bird bishop black blackburn blair blake bolton
bond boone booth bowen bowers bowman boyd boyle bradford bradley bradshaw brady brennan brewer bridges briggs brock brooks brown browne bryant
buchanan buckley burgess burke burnett burns burton bush butler byrd byrne cain caldwell cameron campbell cannon carey carlson carpenter carr
carroll carson carter chambers chandler chapman church clark clarke clayton cobb cochran cohen cole coleman collier collins connolly conner
conway cook cooke cooper copeland cox craig crawford cross cummings cunningham curry curtis dalton daly daniels davenport davidson davies davis
dawson day dean dickson dixon dodd doe doherty donaldson donnelly donovan douglas doyle drake duffy duncan dunn dyer eaton edwards elliott
ellis erickson evans farmer farrell faulkner ferguson field fields finch fisher fitzgerald fitzpatrick fleming fletcher floyd flynn foley
forbes ford foster fowler fox francis franklin fraser frazier freeman french frost fuller gallagher gardner garner garrett gates gibbs gibson
gilbert gill gilmore glover goodman goodwin gordon gould graham grant graves gray green greene greer gregory grey griffin griffith griffiths
gross hale hall hamilton hammond hampton hancock hanson hardy harmon harper harrington harris harrison hart harvey hawkins hayes haynes
hayward heath henderson henry hewitt hicks higgins hill hines hobbs hodge hodges hodgson hogan holden holland holloway holmes holt hood hooper
hoover hopkins horton houston howard howe howell hubbard hudson huff hughes humphrey hunt hunter hurst hutchinson hyde ingram irwin jackson
jacobs james jarvis jefferson jenkins jennings johns johnson johnston jones jordan kane keller kelley kelly kemp kennedy kerr king kirby kirk
knight knox lamb lambert lane lang larson lawrence lawson leach lee leonard lewis lindsey little lloyd logan long love lowe lucas lynch lyons
macdonald mack mackay mackenzie maclean macleod malone mann manning marsh marshall martin mason massey mathews matthews maxwell may mcbride
mccarthy mcconnell mccormick mccoy mcdaniel mcdonald mcgee mcgrath mcguire mcintosh mcintyre mckay mckenzie mckinney mclaughlin mclean
mcmahon mcmillan middleton miles miller mills mitchell monroe montgomery moody moon moore moran morgan morris morrison morrow morton moss
mullins munro murphy murray myers nash neal nelson newman newton nichols nicholson nixon noble nolan norman norris norton obrien brien connor
donnell neill reilly oliver olson osborne owen owens page palmer park parker parks parry parsons patterson patton payne pearce pearson
perkins perry peters peterson phelps phillips pierce poole pope porter potter powell powers pratt preston price pritchard quinn ramsey randall
ray reed rees reese reeves reid reynolds rhodes rice richards richardson riley ritchie robbins roberts robertson robinson robson rodgers roe
rogers rose ross rowe rowland russell ryan sanders saunders savage sawyer schultz scott sharp shaw shelton shepherd sherman short simmons
simpson sims sinclair singleton skinner slater sloan smith snow snyder sparks spencer stafford stanley steele stephens stephenson stevens
stevenson stewart stokes stone strickland sullivan summers sutherland sutton swanson sweeney tate taylor terry thomas thompson thomson
thornton thorne todd townsend tucker turner tyler underwood vance vaughan vaughn wade wagner walker wall wallace walsh walters walton ward
warner warren washington waters watkins watson watts weaver webb webster welch wells west wheeler whitaker white whitehead whitfield wilcox
wilkins wilkinson williams williamson willis wilson winters wise wolfe wood woodard woods woodward wright wyatt yates york young zimmerman
`;

const ROMANCE = `
acosta aguilar aguirre alonso alvarado alvarez arias avila ayala barrera benitez blanco bravo caballero cabrera calderon camacho campos cano
cardenas carrasco carrillo castaneda castillo castro cervantes chavez contreras cordero cortes cortez crespo cruz delgado diaz dominguez
duran escobar espinosa espinoza estrada fernandez ferrer figueroa flores fuentes gallardo gallego garcia garrido garza gil gomez gonzales
gonzalez guerra guerrero gutierrez guzman hernandez herrera hidalgo ibarra iglesias jimenez juarez leon lopez lozano maldonado marin marquez
martinez medina mejia mendez mendoza miranda molina montes montoya mora morales moreno munoz navarro nieto nunez ochoa orozco ortega ortiz
pacheco padilla parra pena perez pineda ponce prieto quintero ramirez ramos reyes rios rivas rivera robles rodriguez rojas romero rosales
rubio ruiz salas salazar salinas sanchez sandoval santana sanz serrano solis soto suarez torres trujillo valdez valencia vargas vasquez
vazquez vega velasco velazquez vidal villanueva zamora
almeida alves amaral andrade antunes araujo azevedo barbosa barros batista borges cardoso carvalho cavalcanti coelho correia costa cunha dias
faria fernandes ferreira fonseca freitas gomes goncalves henriques lima lopes machado marques martins matos melo mendes monteiro moraes
moreira moura nascimento neves nogueira nunes oliveira pereira pinheiro pinto pires reis ribeiro rocha rodrigues santos silva simoes soares
sousa souza tavares teixeira vieira
amato barbieri barone basile bellini benedetti bernardi bianchi bianco bruno calabrese caputo carbone caruso castiglione cattaneo colombo conte
conti coppola esposito fabbri farina ferrara ferrari ferraro ferri fiore fontana galli gallo gatti genovese giordano giuliani grassi grasso
greco leone lombardi lombardo longo lucchese mancini marchetti mariani marini marino martinelli mazza messina milani monti morelli moretti
napolitano neri palumbo parisi pellegrini piccolo pisano pugliese ricci rinaldi rizzo romano rossi russo sala sanna santoro serra silvestri
testa toscano trevisan valentini villa vitale
arnaud aubert barbier beaulieu bellamy benoit berger bernard bertrand blanc blanchard bonnet bouchard boucher bourgeois boyer brun brunet caron
carpentier charpentier chevalier clement colin cote deschamps desjardins dubois dufour dumas dumont dupont dupuis durand duval fabre faure
fontaine fortin fournier gagne gagnon gaillard garnier gauthier gautier girard giraud guerin guillot joly lacroix lambert lapointe laurent
lavoie leblanc leclerc lecomte lefebvre lefevre legrand lemaire lemoine leroux leroy levesque marchand martel masson menard mercier meunier
moreau morel morin moulin ouellet pelletier perrin perrot petit picard poirier renard renaud rey riviere roche rolland rousseau roussel roux
roy tremblay
ciobanu constantinescu dumitrescu georgescu ionescu lazar marinescu moldovan munteanu popa popescu rusu stanciu stoica
`;

const GERMANIC = `
albrecht bach bauer baum baumann bayer becker bergmann beyer bohm boehm brandt braun busch dietz ebert eckert eichel engel faber fiedler fink
fischer franke freund friedman fuchs fuhrmann gerber graf gruber gunther haas hahn hartmann herrmann herzog hirsch hoffman hoffmann hofmann
holtz horn huber jager jaeger jung kaiser kaufmann keller klein kluge koch koenig kohl kohler konig kraft kramer kraus krause kruger krueger
kuhn kunz lange lehmann lorenz maier maurer mayer meier metzger meyer mohr moller moser mueller muller mustermann nagel neumann pfeiffer pohl
reinhardt richter ritter roth sauer schafer schaefer scherer schmid schmidt schmitt schmitz schneider scholz schreiber schroder schroeder
schubert schulte schulz schulze schumacher schuster schwab schwartz schwarz seidel sommer stein steiner vogel vogt voigt walther weber weiss
wenzel winkler winter wirth wolf wolff ziegler zimmer zimmermann
bakker beek berg boer bos bosch bosman brink broek brouwer bruijn bruin claes dam dekker dijk dijkstra graaf groot haan hendriks hermans
heuvel hoekstra huisman jansen janssen janssens jong jonge kok koning koster kuijpers kuiper leeuwen linden maas maes meer meijer mulder
peeters postma prins ruiter schouten smeets smit smits timmermans veen veenstra velde verbeek verhoeven vermeulen visser vliet vos vries wal
willems wit wouters botha merwe plessis pretorius venter
aas andersen andersson andreasen andreassen axelsson bakke bakken bengtsson berge berglund bergstrom bjork blom bruun christensen
christiansen clausen dahl danielsen danielsson eide eklund engstrom eriksen eriksson forsberg frederiksen fredriksson gustafsson hagen
halvorsen hansen hansson haugen hedlund henriksen holm holmberg iversen jacobsen jakobsen jensen jeppesen jespersen johannessen johansen
johansson johnsen jonsson jorgensen karlsen karlsson kjaer knudsen kristensen kristiansen larsen larsson lauridsen lie lind lindberg lindgren
lindholm lindqvist lindstrom lund lundberg lundgren lundqvist madsen magnusson mathiesen mikkelsen moe moen mortensen nielsen nilsen nilsson
nordin nyberg nygaard nystrom olesen olofsson olsen olsson paulsen pedersen persson petersen pettersen pettersson poulsen rasmussen sandberg
schou simonsen sjoberg skov solberg sorensen strand sundberg svendsen svensson thomsen toft vestergaard wallin
`;

const CENTRAL_AND_EASTERN = `
aalto aaltonen ahonen hamalainen heikkila heikkinen heinonen jarvinen jokinen kallio karjalainen kinnunen korhonen koskela koskinen laakso lahti
laine lehtinen lehto lehtonen leppanen makela makinen mattila niemi nieminen nurmi ojala rantanen saarinen salmi salminen salo salonen
tuominen turunen virtanen tamm saar sepp kask berzins kalnins ozols kazlauskas
adamczyk adamski baran bak borkowski chmielewski czarnecki czerwinski dabrowska dabrowski duda dudek gorski grabowski jablonski jankowska
jankowski jasinski jaworski kaczmarek kalinowski kaminska kaminski kowal kowalczyk kowalska kowalski kozlowski krawczyk krol kubiak kucharski
kwiatkowski lewandowska lewandowski majewski malinowski mazur mazurek michalak michalski nowak nowakowski nowicki olszewski ostrowski pawlak
pawlowski pietrzak piotrowski rutkowski sawicki sikora sobczak sokolowski stepien szewczyk szulc szymanska szymanski walczak wieczorek wilk
wisniewska wisniewski witkowski wojciechowski wojcik wozniak wrobel wysocki zajac zawadzki zielinska zielinski
benes blazek cermak cerna cerny dolezal dvorak dvorakova fiala hajek horak jelinek kolar kovar kral krejci kucera navratil nemec novak novakova
novotna novotny pokorny pospisil prochazka ruzicka sedlacek svoboda svobodova urban vesely zeman babic bozic golob horvat hribar ilic jovanovic
juric knezevic kos kovac kovacevic kovacic krajnc maric markovic mlakar nikolic pavlovic peric petrovic potocnik tomic vidmar vukovic zupan
zupancic bondarenko dimitrov fedorov ivanov ivanova koval kovalenko kozlov kuznetsov kuznetsova lebedev melnyk morozov novikov pavlov petrov
petrova popov popova shevchenko smirnov smirnova sokolov volkov
balog balogh biro bodnar fabian farkas fazekas feher fekete fodor gal gulyas hegedus horvath juhasz katona kelemen kis kiss kocsis kovacs
lakatos lukacs magyar meszaros molnar nagy nemeth olah papp pinter racz sipos somogyi szabo szalai szilagyi szucs takacs torok toth varga
vass voros georgiou nikolaou papadopoulos papadopoulou pappas hoxha
`;

const ASIAN_AND_AFRICAN = `
aksoy arslan aydin celik cetin demir dogan erdogan kara kaya kilic koc korkmaz kurt ozdemir ozkan ozturk polat sahin simsek yildirim yildiz
yilmaz abadi abboud ahmadi akhtar ansari antar asghar attia awad baig bakr bitar chaudhry chowdhury daher darwish farooq ghanem haddad haider
hakimi hamdan hashemi hossain hosseini hussain jaber karimi kassab khan khoury maalouf mahmood malik malouf mansour masri mirza mohammadi
moradi mousavi najjar nasser nazari qureshi rahimi rahman raza rezaei sabbagh sadeghi said saliba salem shah sheikh siddiqui sleiman suleiman
syed uddin zaman goldberg goldstein kaplan katz levi levin levine levy mizrahi peretz rosen rosenberg shapiro
abubakar achebe adeleke adeyemi afolabi appiah asante balogun banda bello boateng camara cisse coulibaly diallo diop dlamini dube eze kamara
keita khumalo kimani mensah mokoena moyo mutua naidoo ncube ndiaye ndlovu njoroge nkosi nwachukwu nwankwo nwosu obi ochieng odhiambo ogunleye
okafor okeke okonkwo okoro okoye omondi osei otieno owusu phiri sithole toure traore
agarwal aggarwal ahuja arora bajaj banerjee bansal bhat bhatia bhatt bhattacharya bose chakraborty chatterjee chaudhary chauhan chopra das
desai deshmukh deshpande dhillon dubey dutta gandhi ghosh goel goswami gowda gupta hegde iyer jain jha joshi kapoor kaur khanna kohli
krishnan kulkarni kumar kumari malhotra mehra mehta menon mishra mittal mukherjee naidu nair pandey patel patil perera pillai raman rao reddy
saxena sen sethi sharma shetty shrestha shukla singh sinha srinivasan srivastava subramanian thakur tiwari trivedi varma verma yadav
abe ando aoki arai endo fujii fujita fujiwara fukuda goto hara harada hasegawa hashimoto hayashi hirano honda ikeda imai inoue ishida ishii
ishikawa ito iwasaki kaneko kato kikuchi kimura kobayashi kojima kondo kubo kudo maeda maruyama masuda matsuda matsui matsumoto miura
miyamoto miyazaki mori morita murakami murata nakagawa nakajima nakamura nakano nakayama nishimura noguchi nomura ogawa okada okamoto ono ota
saito sakai sakamoto sano sasaki sato shibata shimizu sugiyama suzuki takagi takahashi takeda takeuchi tamura tanaka taniguchi uchida ueda
ueno wada watanabe yamada yamaguchi yamamoto yamashita yamazaki yokoyama yoshida
cai cao chan chang chao chen cheng cheung chiang chin chiu chou chow chu chung cui deng ding fan fong fu gao goh guo han ho hou hsiao hsieh
hsu hu huang jiang kao kung kuo kwan kwok lai lam lau leung li liang liao lim lin liu lo lu luo ma mao ng ong pan peng ren shen shih song su
sun tan tang teng teo tsai tsao tseng wan wang wei wong wu xiao xie xu yang yao ye yeh yin yu yuan zeng zhang zhao zheng zhou zhu ahn bae cho
choi hwang jang jeon jeong jung kang kim kwon ryu seo shin yoo yoon bui dang dao dinh doan duong hoang huynh le luong luu ly ngo nguyen pham
phan tran trinh truong vo vu vuong bautista aquino gunawan hidayat kusuma santoso saputra setiawan susanto wijaya
`;

export const SURNAMES = [ENGLISH, ROMANCE, GERMANIC, CENTRAL_AND_EASTERN, ASIAN_AND_AFRICAN].join("");
