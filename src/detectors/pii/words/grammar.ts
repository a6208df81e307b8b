// Like every list here: in lower case, without accents, and parted by white space.

export const ENGLISH_FUNCTION_WORDS = `
a about above across after again against all almost along already also although always am among an and another any anyone anything are
aren around as at be because been before behind being below beside besides between beyond both but by can cannot could couldn did didn do
does doesn doing don down during each either else even ever every everyone everything few for from further had hadn has hasn have haven
having he hello hence her here hers herself hey hi him himself his how however i if in indeed inside instead into is isn it its itself just
least less let like ll many may maybe me meanwhile might mine more moreover most much must my myself neither never nevertheless next no
nobody none nor not nothing now of off often oh ok okay on once one only onto or other others otherwise our ours out outside over per perhaps
please rather re really same shall she should shouldn since so some someone something sometimes soon sorry still such sure than thank thanks
that the their theirs them themselves then there therefore these they this those though through throughout thus till to today together
tomorrow too toward towards under unless until up upon us ve very was wasn we were weren what whatever when whenever where whereas whether
which while who whoever whom whose why will with within without won would wouldn yes yesterday yet you your yours yourself dear
`;

export const OTHER_FUNCTION_WORDS = `
aber als auch auf aus bei bin bis bitte danke dann das dass dein dem den denn der des die diese dieser dieses doch du durch ein eine einem
einen einer er es fur gegen guten habe haben hallo hat hier ich ihr ihre im ist ja kann kein mein meine mit nach nein nicht noch nur oder
ohne sehr sein seine sich sie sind uber um und uns unser unter vom von vor war warum weil wenn wer wie wir wird wo zu zum zur
alors au aussi aux avec avez bonjour ce cela ces cette chez comme dans de depuis donc elle elles en est et il ils je la le les leur lui ma
mais merci mes moi mon ne nous notre ou oui par pas pour pourquoi quand que quel quelle qui sa sans ses si sont sur tous tout tres tu un une
voici votre vous ahora al aqui como con cual cuando del desde donde el ella ellos entre esa ese esta este esto estos gracias hasta hay hola
las lo los mas mi muy nosotros nuestro para pero por porque puede se ser sin sobre soy su sus tambien tiene todo todos una uno usted y yo
ao aos da dos ela ele eles em essa esse eu foi isso meu minha na nao nas nos obrigado ola os pela pelo sao seu sua tem uma voce
alla anche che chi ciao come cosa dal degli dei della delle di dove gli grazie io lei loro mia mio nel nella noi non perche piu questa questo
sono sua suo tra tutti aan als bij dat deze dit een geen heeft het hij hoe ik jij maar met mijn naar niet onze ook op te uit uw voor waar wat
wij zij zijn aby ale bardzo bez byl byla czy dla dzien gdy gdzie jak jako jest jestem jesli juz ktora ktore ktory lub moj moja nie od oraz po
pod prosze przez przy sie tak tego ten tym w we z za ze att av det detta eller ett fran har hej hon hur inte jag med men och og som til vad
ikke jeg hvad hvor ei etta han kun mutta ovat tama az egy hogy nem ez csak bir bu icin ile ve ama cok ben adalah akan dari dengan ini itu ke
kami saya tidak untuk yang jsem jsou nebo pro este sunt pentru din cu sau khong toi cua va nhung duoc nguoi cac trong voi nay
ani albo jezeli podczas takze ktorych jego jej ich ale jako podle aby jeho och eller inte fra som
в и на с по не что как это для от к из у о но а я мы вы он она они если при так все вот или
`;

export const PARTICLES = `
van von der den de del della delle dei di da das dos do du des la le les el al bin binti ibn ter ten zu af av y d l las los st
`;

export const TITLES = `
mr mrs ms miss mx dr prof professor doctor sir madam dame rev reverend capt sgt lt herr herrn frau monsieur madame mademoiselle mme mlle
senor senora senorita sr sra srta dona senhor senhora dra signor signore signora sig dott dottor dottoressa meneer mevrouw dhr mevr
pani pana panem panu shri smt mgr
`;

/** People as a business knows them. */
export const ROLES =
  `customer,client,patient,user,employee,member,subscriber,applicant,candidate,tenant,resident,passenger,guest,caller,student,
  cardholder,account holder,policyholder,insured,beneficiary,claimant,borrower,payee,payer,recipient,sender,buyer,taxpayer,contact,
  contact person,card holder,policy holder,account owner,borrowers,customers,patients,employees,applicants,
  tenants,passengers,guarantor,witness,cosigner,dependent,landlord,plaintiff,defendant,debtor,donor,pt,emergency contact,next of kin,guardian,spouse,requester,assignee,kunde,kundin,patientin,mitarbeiter,mitarbeiterin,
  versicherter,ansprechpartner,kontoinhaber,cliente,paciente,usuario,usuaria,empleado,empleada,titular,funcionario,patiente,utilisateur,
  titulaire,paziente,utente,dipendente,intestatario,klant,gebruiker,klient,klienta,klientka,pacjent,pacjenta,pacjentka,pacjentki,pracownik,
  wnioskodawca,najemca,pacient,pacientka,pacientul,pacienta,pacijent,zakaznik,kund,pasient,potilas,asiakas,beteg,ugyfel,hasta,musteri,pasien,
  pesakit,pasyente,mgonjwa,benh nhan,khach hang,клиент,пациент,пациентка,пацієнт,ασθενής`.split(/,\s*/);

export const INTRODUCERS = `
name named me surname firstname lastname fullname forename vorname nachname prenom apellido apellidos sobrenome cognome nombre nome naam
heisse heise appelle llamo chamo chiamo heet heter hedder imie nazwisko
`;

export const STREETS_BEFORE = `
rue avenue boulevard bd rambla passeig carrer travesia glorieta impasse allee chemin quai calle avenida avda av paseo carrera carretera camino plaza ronda rua travessa praca alameda
estrada rodovia viale piazza piazzale corso vicolo strada ul ulica ulicy aleja aleje alei osiedle plac bulevardul calea jalan jl
ул улица проспект пр вулиця вул
`;
export const WEAK_STREETS_BEFORE = "via largo place route cours al os pl str";

export const STREETS_AFTER = `
street st avenue ave road rd boulevard blvd lane ln drive dr terrace parkway pkwy highway hwy crescent ct cir strasse strase str gasse
allee weg platz straat laan gata gate gade vej vei katu utca ut u korut rkp ulica cesta ulice sokak sok caddesi cad cd marg nagar iela gatve
`;
export const WEAK_STREETS_AFTER = `
way court place pl circle square sq close row walk trail loop path park plaza alley grove gardens garden hill hills heights ridge view
crossing point run pass pike mews parade quay wharf green bridge creek cove coves meadow meadows manor estates landing junction station
valley village vista springs harbor harbour island forest falls fields glen haven knoll mill mills orchard shore summit turnpike gate
`;

export const UNITS =
  "apt apartment suite ste unit flat floor fl room rm building bldg lok m piso apto appt app wohnung post postfach psc кв";

export const MEASURES = `
ns ms sec secs seconds milliseconds microseconds nanoseconds minutes hours days years bits bytes kb mb gb tb kib mib gib hz khz mhz ghz km kg
meters metres miles tons tonnes liters litres joules watts kwh dollars euros pounds usd eur gbp units items pieces times iterations steps
cycles operations requests rows records files lines words tokens characters elements entries samples points pixels parameters transistors
people users customers subscribers views downloads shares votes ways combinations
`;

export const THINGS = `
inc llc ltd limited corp corporation co company companies gmbh ag plc llp sa spa srl bv oy ab group holdings partners associates industries
technologies technology systems solutions services software labs laboratories international enterprises consulting capital ventures
insurance bank financial investments analytics data research media health healthcare energy motors airlines airways foundation institute
university college school academy hospital clinic center centre museum library hotel restaurant cafe store club team association society
council committee agency department ministry news times journal press studios records theatre theater stadium airport bridge tower castle
cathedral city county province district republic kingdom empire island islands river lake sea ocean bay valley mountain mountains beach
award prize cup act theorem lemma law equation equations formula algorithm method transform series distribution function matrix inequality
identity principle rule test effect syndrome disease process model filter constant conjecture paradox criterion polynomial space
orchestra band ensemble choir sons brothers logistics pharmaceuticals properties realty ratings securities management network networks
diagram curve number numbers scale index ratio distance sequence operator integral inequality hypothesis equilibrium cipher
`;
