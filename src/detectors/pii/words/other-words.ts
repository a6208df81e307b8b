// In lower case and without accents.

const PEOPLES = `
afghan african albanian algerian american americans anglo arab arabian arabic argentine argentinian armenian asian australian austrian aztec
basque belgian bengali bosnian brazilian british buddhist bulgarian byzantine canadian cantonese catalan catholic celtic chechen chilean
chinese christianity colombian croatian cuban cyrillic czech danish dutch egyptian english estonian ethiopian european europeans filipino
finnish flemish french gaelic georgian german germanic germans gothic greek greeks greenlandic hawaiian hebrew hindi hindu hispanic hungarian
icelandic igbo indian indians indonesian inuit iranian iraqi irish islam islamic israeli italian jamaican japanese jew jewish jews kenyan
korean kurdish latin latina latino latvian lebanese lithuanian malay malaysian mandarin maori mayan mexican mongol moroccan muslim muslims nazi
nigerian nordic norse norwegian ottoman pakistani palestinian persian peruvian polish portuguese protestant punjabi roman romanian romans
russian russians sanskrit scandinavian scottish serbian sikh slavic slovak slovene slovenian somali soviet spanish swahili swedish swiss
syrian taiwanese tamil thai tibetan tunisian turkish ukrainian urdu victorian vietnamese viking vikings welsh yoruba zulu
`;

const GERMAN = `
abend abschnitt abteilung adresse alle allerdings alles alter anfang anfrage angaben angebot anmeldung anruf anschrift antrag antwort anzahl
arbeit art arzt aufgabe auftrag auge augen ausserdem auto bahn bank bedarf befund beginn beispiel beitrag bereich bericht beruf besuch betrag
betreff betrieb bild blick boden brief buch burger buro dabei dafur daher damen damit danach dank darauf daten datei datum dauer deshalb dienst
dienstag ding dinge donnerstag dort ebene eltern ende energie erfolg ergebnis erste fahrt fall familie farbe fehler feld fenster firma folge
form frage fragen frauen freitag frist gebiet geburt gefahr gefuhl geist geld gerat gericht geschaft geschichte gesetz gesicht gesprach
gestern gewinn gluck gott grenze grund grunde gruppe gruss grusse gut hand handel haus herren herz heute hilfe himmel hinweis hohe idee immer
inhalt jahr jahre jahren jede jeder jedoch jetzt karte kauf kind kinder kirche klasse konto kontakt kopf korper kosten krankenhaus kreis krieg
kultur kunde kunden kunst kurs lage land leben leider leute licht liebe lieber liste luft mal markt mensch menschen miete mitarbeiter mitglied
mitte mittel mittwoch monat monate montag morgen musik mutter nachricht nacht namen natur naturlich netz neue nummer ort partei personen
pflege platz politik praxis preis produkt projekt prozent prozess punkt rahmen rat raum recht rede regel reihe reise rolle ruhe sache samstag
satz schaden schritt schule schutz seit seite sinn sohn sonne sonntag spiel sprache staat stadt stelle steuer stimme stuck stunde stunden
suche tag tage tagen teil telefon termin thema tisch tochter tod traum tur uhr umsatz unterlagen unternehmen urlaub vater verein verfahren
verkehr vertrag viel viele vielen vielleicht vorteil wahl wahrend wasser weise welche welt werk wert wetter wichtig wissen woche wochen wort
zahl zeit ziel zimmer zudem zugang zugriff zukunft zweck
`;

const OTHERS = `
ainsi amour annee apres argent article aucun aujourd autre avant avoir besoin bien bon bonne cependant chaque chere chose compte cordialement
demain dernier deux dossier droit enfant enfin ensuite entreprise etat etape etre exemple faire femme fille fois histoire homme hui ici jamais
jour lieu lorsque lundi maintenant maison mardi matin meme mercredi mere moins mois monde nouveau nuit numero objet parce pays pendant pere
personne petit peut plusieurs pourtant pouvez puis rien salut selon societe soir sous temps terre toujours toute travail trois veuillez vie
ville voila ademas agua algo algunos alma amigo amor ano anos antes aunque ayer bueno buenos buenas cada casa caso cielo ciudad claro cliente
correo cuenta datos despues dia dinero dios direccion durante ejemplo empresa entonces eres estado estamos estimada estimado estoy favor fecha
forma fue gente gran hace hombre hora hoy luego lugar luna luz madre manana mayor mejor mientras mismo momento mucho mujer mundo nada necesito
noche nombre nota nueva nuevo nunca otra otro paciente padre pais parte paso paz pedido primera primero puedes puedo pues quien quiero saludos
sean segun siempre sistema sol tarde tarjeta telefono tengo tiempo tierra trabajo usuario vamos vida agora ainda alem amanha assim atenciosamente
boa bom cidade coisa conta dados depois endereco entao estou exemplo hoje mae mais muito noite onde ontem pai pessoa pode porem preciso prezada
prezado quando quero seja sempre telefone tenho trabalho tudo adesso allora ancora anni anno bella bene buon buona buongiorno cara caro citta
codice conto cordiali dati dopo ecco esempio essere fatto gentile giorno indirizzo infine inoltre lavoro mentre molto mondo notte oggi ogni
paziente pero poi prima quale quindi saluti salve senza sera tutto uomo vita vorrei alleen alles altijd bedankt bedrijf beste daarom dag
gegevens geachte goed graag groet huis jaar klant kunt mensen moet niets omdat tijd toen vandaag veel vraag waarom wanneer welkom werk zoals
adres adresem biuro czas dane danych dnia dobry dokument dotyczy dowod dziekuje dzis faktura firmy informacje jednak kazdy kiedy klient konta
kraj kwota miasto miejsce moze mozna nalezy nazwa niniejszym numer oddzial okres osoba pacjent panstwo pismo podpis polski polskiej poniewaz
powazaniem pozdrawiam praca pracy prawo rachunek razem rok roku sad sprawa spolka strona strony szanowna szanowni szanowny takze temat teraz
tresc tylko tytul umowa umowy urzad ustawa uwaga uwagi witam wniosek wszystkie wydzial zaklad zalacznik zgodnie dekuji dnes dobry prosim protoze
alla andra bara efter fler hvis idag ingen kanske mange mycket nagon ocksa ogsa skal tack tak takk varfor vara kiitos myos mina tanaan
koszonom kerem minden most lutfen merhaba tesekkur bugun buna multumesc anda bahwa harga kasih selamat terima hvala molim pacijent pasien
`;

export const OTHER_WORDS = PEOPLES + GERMAN + OTHERS;

/** Firms, products and terms of art that are written like names. */
export const PRODUCTS = `
accenture acme adidas adobe airbnb airbus airflow ajax alexa alibaba allianz amazon amex anaconda android angular ansible anthropic apache apollo
arduino asana asus atlassian audi aws axios azure babel baidu barclays bash bayesian bing bitbucket bitcoin blender bloomberg bluetooth boeing
bootstrap canva cartesian celery chatgpt chevrolet chrome chromium cisco citi citibank claude clojure cloudflare cmake coca cola coinbase colab
conda copilot cortana costco coursera covid cron ctrl cuda cypress databricks datadog debian dell deloitte deno disney django docker dockerfile
dropbox drupal ebay elasticsearch elixir emacs equifax erlang ethereum ethernet etsy euclidean expedia experian facebook fastapi fedex fedora
fibonacci figma firebase firefox flutter forbes fortran fourier gaussian gemini git github gitlab gmail godot golang google gradle grafana graphql
groovy hadoop haskell heroku hessian hitachi honda huawei hulu hyundai ibm ikea instagram intel ipad iphone jacobian java javascript jest jira
jquery json jupyter kafka kaggle keras kibana kotlin kubernetes lagrangian laplacian laravel lego lenovo lexus linkedin linux lisp llama lua lyft
mac macbook makefile mastercard matlab matplotlib maven mazda mercedes microsoft minecraft mongo mongodb mongoose mozilla mysql nasa nasdaq
nestle netflix netlify nginx nike nintendo nissan nodejs nokia numpy nvidia okta openai panasonic pandas paypal pepsi perl pfizer photoshop
pinterest pixar playstation plotly pokemon porsche postgres postgresql postman powerpoint powershell prisma prolog prometheus pydantic pygame
pytest python pytorch qualcomm quora reddit redis redux reuters roblox salesforce samsung scala scikit scipy seaborn selenium shopify siemens
siri skype snapchat softmax solana solidity sony splunk spotify sql sqlite starbucks streamlit subaru svelte tailwind tencent tensorflow
terraform tesco tesla tiktok tkinter tomcat toshiba toyota trello twilio twitter typescript uber ubuntu udemy unicode unilever unix venmo vercel
verizon vim vite vmware vodafone volkswagen volvo vue walmart webpack wechat whatsapp wikipedia wordpress xbox xcode xiaomi yahoo yaml yelp
wi fi ryzen kanban samba nix zig pinia hydra sudo bert youtube zapier zelle zendesk zillow foo baz lorem ipsum
`;
