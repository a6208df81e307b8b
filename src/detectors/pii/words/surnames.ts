// In lower case and without accents. Surnames with a telling ending, such as -ski or -sson, mostly need no entry.

const ENGLISH = `
abbott abernathy acevedo adams adkins ainsworth aldridge alexander allen anderson andrews armstrong arnold ashby ashford atherton atkins atkinson
austin bailey baker baldwin ball bancroft banks barajas barber barker barlow barnes barnett barr barrett barton bates baxter beaumont beck
beckett bell bennett benson bentley berry bird bishop black blackburn blackwell blackwood blair blake bolton bond bonilla boone booth bowen
bowers bowman boyd boyle bradford bradley bradshaw brady braithwaite bray brennan brewer bridges brien briggs brock brooks brown browne bryant
buchanan buckley burgess burke burnett burns burton bush butler byrd byrne cain caldwell callahan cameron campbell cannon cantu carey carlson
carmichael carpenter carr carroll carson carter cartwright castellano chadwick chambers chandler chapman church cisneros clark clarke clayton
cobb cochran cohen cole coleman collier collins conley conner connolly connor conway cook cooke cooper copeland cox craig crawford cromwell cross
cuevas cummings cunningham curry curtis dalton daly daniels davenport davidson davies davis dawson day dean delaney dickerson dickson dixon dodd
dodson doe doherty donaldson donnell donnelly donovan dougherty douglas doyle drake drummond duffy duncan dunn dyer eastwood eaton edwards
elliott ellis ellsworth erickson evans everett fairchild farmer farrell faulkner ferguson field fields finch finnegan fisher fitzgerald
fitzpatrick fleming fletcher floyd flynn foley forbes ford foster fowler fox francis franklin fraser frazier freeman french frost fuller gaines
gallagher galloway gardner garner garrett gates gentry gibbs gibson gilbert gill gilmore glover goodman goodwin gordon gould graham granger grant
graves gray green greene greer gregory grey griffin griffith griffiths gross hale hall hamilton hammond hampton hancock hanna hanson hardin hardy
hargrove harmon harper harrington harris harrison hart hartley harvey hastings hathaway hawkins hawthorne hayes haynes hayward heath henderson
hendricks henry hess hewitt hickman hicks higgins hill hines hobbs hodge hodges hodgson hogan holden holland holloway holmes holt hood hooper
hoover hopkins horne horton houston howard howe howell hubbard hudson huff hughes hull humphrey hunt hunter hurst hutchinson huxley hyde ingram
irwin jackson jacobs james jarvis jefferson jenkins jennings johns johnson johnston jones jordan kane keller kelley kelly kemp kendrick kennedy
kensington kerr king kingsley kirby kirk knapp knight knox lamb lambert lane lang langley langston lara larson lawrence lawson leach lee leonard
lewis lindsey little lloyd lockhart logan long love lowe lowery lucas lynch lyons macdonald mack mackay mackenzie maclean macleod maddox malone
mann manning marsh marshall martin mason massey mathews mathis matthews maxwell may mcbride mccall mccann mccarthy mcclain mcconnell mccormick
mccoy mccullough mcdaniel mcdonald mcfarland mcgee mcgrath mcguire mcintosh mcintyre mckay mckee mckenzie mckinney mclaughlin mclean mcmahon
mcmillan mcpherson mercer merriweather meza middleton miles miller mills mitchell monroe montgomery moody moon moore moran morgan morris morrison
morrow mortimer morton mosley moss mullins munro murphy murray myers nash neal neill nelson newman newton nichols nicholson nixon noble nolan
norman norris norton oakley obrien odom oliver olson oneal orr osborne owen owens page palmer park parker parks parry parsons patterson patton
payne pearce pearson pemberton pendleton perkins perry peters peterson phelps phillips pierce pittman pollard poole pope porter potter powell
powers pratt prescott preston price pritchard pruitt pugh quinn radcliffe ramsey randall ray reed rees reese reeves reid reilly reynolds rhodes
rice richards richardson riggs riley ritchie roach robbins roberts robertson robinson robson rodgers roe rogers rollins rose ross rowe rowland
russell rutherford ryan sanders saunders savage sawyer schultz scott sexton shaffer sharp shaw shelton shepherd sherman short simmons simpson
sims sinclair singleton skinner slater sloan smith snow snyder sosa sparks spencer stafford stanley stanton steele stephens stephenson sterling
stevens stevenson stewart stokes stone strickland sullivan summers sutherland sutton swanson sweeney tate taylor terry thomas thompson thomson
thorne thornton todd townsend tucker turner tyler underwood vance vaughan vaughn velez villarreal wade wagner wainwright walker wall wallace
walls walsh walters walton ward warner warren washington waters watkins watson watts weaver webb webster weeks welch wells wentworth west wheeler
whitaker white whitehead whitfield whitlock whitmore wiggins wilcox wilkerson wilkins wilkinson williams williamson willis wilson winslow winters
winthrop wise wolfe wood woodard woods woodward wright wyatt yates york young zimmerman zuniga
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
abadi abboud abdi abe abebe abubakar achebe adebayo adeleke adeyemi afolabi agarwal aggarwal ahmadi ahn ahuja akhtar aksoy ando ansari antar aoki
appiah aquino arai arora arslan asante asghar attia awad aydin bae baig bajaj bakr balogun banda banerjee bansal bautista bekele bello bhat
bhatia bhatt bhattacharya bitar boateng bose bui cai camara cao celik cetin chakraborty chan chang chao chatterjee chaudhary chaudhry chauhan
chen cheng cheung chiang chin chiu cho choi chopra chou chow chowdhury chu chung cisse conteh coulibaly cui daher dang dao darwish das dela demir
deng desai deshmukh deshpande dhillon diallo ding dinh diop dlamini doan dogan dube dubey duong dutta endo erdogan eze fan farooq farouk fernando
fong fu fujii fujita fujiwara fukuda gandhi gao ghanem ghosh goel goh goldberg goldstein goswami goto gowda gunawan guo gupta haddad haider haile
hakimi hamdan han hara harada hasegawa hashemi hashimoto hayashi hegde hidayat hirano ho hoang honda hossain hosseini hou hsiao hsieh hsu hu
huang hussain huynh hwang ikeda imai inoue ishida ishii ishikawa ito iwasaki iyengar iyer jaber jain jang jeon jeong jha jiang joshi jung kamara
kamau kaneko kang kao kaplan kapoor kara karimi kassab kato katz kaur kaya keita khan khanna khoury khumalo kikuchi kilic kim kimani kimura
kobayashi koc kohli kojima kondo korkmaz krishnan kubo kudo kulkarni kumar kumari kung kuo kurt kusuma kwan kwok kwon lai lam lau le leung levi
levin levine levy li liang liao lim lin liu lo lu luo luong luu ly ma maalouf maeda mahmood malhotra malik malouf mamani mansour mao maruyama
masri masuda matsuda matsui matsumoto mehra mehta menon mensah mirza mishra mittal miura miyamoto miyazaki mizrahi mohammadi mokoena moradi mori
morita mousavi moyo mukherjee murakami murata mutua mwangi naidoo naidu nair najjar nakagawa nakajima nakamura nakano nakayama nasser nazari
ncube ndiaye ndlovu ng ngo nguyen nishimura njoroge nkosi noguchi nomura nwachukwu nwankwo nwosu obi ochieng odhiambo ogawa ogunleye okada okafor
okamoto okeke okonkwo okoro okoye omondi ong ono osei ota otieno owusu ozdemir ozkan ozturk pan pandey patel patil peng perera peretz pham phan
phiri pillai polat quispe qureshi rahimi rahman raman rao raza reddy ren rezaei rosen rosenberg ryu sabbagh sadeghi sahin said saito sakai
sakamoto saleh salem saliba sano santoso saputra sasaki sato saxena sen seo sethi setiawan shah shapiro sharma sheikh shen shetty shibata shih
shimizu shin shrestha shukla siddiqui simsek singh sinha sithole sleiman song sow srinivasan srivastava su subramanian sugiyama suleiman sun
susanto suzuki syed takagi takahashi takeda takeuchi tamura tan tanaka tang taniguchi teng teo tesfaye thakur tiwari toure tran traore trinh
trivedi truong tsai tsao tseng uchida uddin ueda ueno varma venkatesh verma vo vu vuong wada wan wang wanjiru warsame watanabe wei wijaya wong wu
xiao xie xu yadav yamada yamaguchi yamamoto yamashita yamazaki yang yao ye yeh yildirim yildiz yilmaz yin yokoyama yoo yoon yoshida yu yuan zaman
zeng zhang zhao zheng zhou zhu zulu
`;

export const SURNAMES = [ENGLISH, ROMANCE, GERMANIC, CENTRAL_AND_EASTERN, ASIAN_AND_AFRICAN].join("");
