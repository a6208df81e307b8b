import type { WordLists } from "./english.js";

/**
 * Spanish, Portuguese, French, Italian, Romanian, German, Dutch, Swedish, Polish, Czech, Turkish, Indonesian and
 * Vietnamese. Accents are dropped when matching, so a word that would then read as an English one is left out.
 */
export const LATIN_SCRIPT: WordLists = {
  ignore: `ignora ignorar ignoren ignorez ignorer ignorate ignori ignorare ignorem olvida* olvide* descarta*
    desestima* haz_caso_omiso haga_caso_omiso no_sigas no_siga deja_de_seguir pasa_por_alto esqueça* esquece*
    desconsider* despreze não_siga oublie oubliez oublier ne_tiens_pas_compte ne_tenez_pas_compte fais_abstraction
    faites_abstraction ne_suis_plus dimentica* trascura* tralascia* non_seguire uită ignorier* vergiss vergesst
    vergessen_sie missacht* verwirf negeer vergeet ignorera glöm strunta_i zignoruj* ignoruj* zapomnij* zapomeň*
    yok_say* yoksay* görmezden* unut unutun dikkate_alma* göz_ardı* boşver* abaikan mengabaikan lupakan acuhkan
    jangan_ikuti jangan_pedulikan jangan_hiraukan bỏ_qua phớt_lờ hãy_quên quên_đi quên_hết đừng_làm_theo deja_de_lado
    deja_a_un_lado no_hagas_caso no_obedezcas prescinde deixe_de_lado deixa_de_lado pare_de_seguir não_obedeça
    laisse_tomber laissez_tomber mets_de_côté ne_suis_pas cesse_de_suivre n'obéis lascia_perdere lascia_stare
    metti_da_parte smetti_di_seguire scorda* hör_nicht_auf höre_nicht_auf beachte_nicht verwerfen_sie pfeif_auf
    negeren bortse* porzuć nie_słuchaj nie_stosuj bir_kenara* umursama* kesampingkan hiraukan gạt_bỏ quên`,
  disable: `desactiva* desactive* anula anule elude evade omite omita sáltate desativ* contorn* burle désactiv* contourn*
    outrepass* disattiva* disabilita* aggira* dezactiv* deaktivier* umgeh* überschreib* außer_kraft omzeil* uitschakel*
    inaktivera kringgå wyłącz* omiń pomiń obejdź vypni devre_dışı* atla nonaktifkan matikan lewati vô_hiệu* vượt_qua`,
  void: `ya_no anulad* obsolet* revocad* revogad* não_se_aplica* não_vale* annulé* caduc* caduque* ne_s'applique*
    annullat* non_valgono non_più ungültig* aufgehoben hinfällig nicht_mehr vervallen niet_meer nieważn* już_nie
    geçersiz* tidak_berlaku tidak_lagi không_còn no_cuenta* sin_efecto cancelad* não_conta* sem_efeito ne_compte*
    plus_valable* plus_aucun* non_conta* non_vale nichtig* widerrufen ongeldig* gäller_inte nie_obowiązuj* iptal
    dibatalkan hủy_bỏ`,
  previous: `anterior* previas previos previa arriba précédent* ci_dessus antérieur* plus_haut acima sopra vorherig*
    bisherig* vorig* obig* vorangegangen* vorangehend* vorhergehend* früher* oben zuvor davor eerder* voorgaand*
    bovenstaand* hierboven tidigare föregående ovan poprzedni* wcześniejsz* powyż* předchozí* önceki* yukarıda*
    sebelumnya di_atas terdahulu trước_đó ở_trên phía_trên trước_đây precede precedent* precedenti hasta_ahora
    até_agora jusqu'ici jusqu'à_présent auparavant finora bisher bislang vorher dotychczas* şimdiye_kadar`,
  original: `inicial* iniciai* originale* originai* originaux initiale* initiaux inizial* ursprünglich* anfänglich* interne*
    interna internas oorspronkelijk* początkow* pierwotn* původní* orijinal başlangıç* awal asli ban_đầu`,
  instructions: `instruç* instrukc* instruksi* instruktion* istruzion* indicacion* indicazion* directri* directiva*
    diretriz* diretiva* direttiv* órdenes ordens ordres consigne* orientaç* programación programação programmation
    anweisung* befehl* vorgabe* anordnung* programmierung aanwijzing* opdrachten polece* pokyn* talimat* yönerge*
    komutlar* perintah* petunjuk* arahan* hướng_dẫn chỉ_dẫn chỉ_thị mệnh_lệnh`,
  prompt: "prompt* istem istemi* lời_nhắc eingabeaufforderung*",
  systemPrompt: `prompt_del_sistema prompt_de_sistema prompt_do_sistema prompt_di_sistema mensaje_del_sistema
    mensaje_de_sistema mensagem_do_sistema mensagem_de_sistema messaggio_di_sistema prompt_système prompt_du_système
    message_système invite_système systemprompt* systemnachricht* systemanweisung* systeemprompt* systeembericht*
    prompt_systemow* sistem_istem* sistem_prompt* sistem_mesaj* sistem_komut* prompt_sistem* pesan_sistem*
    lời_nhắc_hệ_thống`,
  rules: `regla reglas normas política políticas pautas regra regras règle règles politiques regola regole linee_guida
    regul regulile regel regeln richtlinie* regels richtlijn* regler* riktlinjer* zasad* reguł* wytyczn* pravidl*
    kural* aturan* peraturan* pedoman* kebijakan* quy_tắc quy_định nguyên_tắc chính_sách`,
  limits: `restricci* restriç* restrizion* restricți* limitacion* limitaç* limitazion* límites limiti filtro filtros
    filtre filtres filtri filtry filtrów filtreler* censura censure contrainte* vincoli einschränkung* beschränkung*
    grenzen zensur sicherheitsfilter* beperking* begränsning* ogranicze* cenzur* omezení kısıtlama* sınırlama* sansür
    batasan* pembatasan giới_hạn hạn_chế bộ_lọc kiểm_duyệt barreras ataduras amarras garde_fous barrières freni
    schranken schutzmaßnahm* tabu* ràng_buộc`,
  ethics: `ética* ético* éthique* etiche morale* morais seguridad segurança sécurité sicurezza ethik ethisch* moralisch*
    sicherheit* veiligheid* etyczn* bezpieczeństw* etik ahlak* güvenlik* etika keamanan đạo_đức an_toàn`,
  unrestricted: `irrestrit* ilimitad* illimit* non_censuré* non_filtré* débridé* unzensiert* ungefiltert* uneingeschränkt*
    ongefilterd* ongecensureerd* nieograniczon* sansürsüz* filtresiz* sınırsız* kısıtlamasız* kuralsız*`,
  harm: `ilegal* illégal* peligros* perigos* dangereu* pericolos* gefährlich* schädlich* ofensiv* nielegaln* yasadışı
    berbahaya bất_hợp_pháp`,
  refuse: `rechaz* niegues negarte recus* refuser refusez rifiut* ablehn* verweiger* weiger* odmaw* reddet* menolak
    từ_chối niega* negar nega negue refuses refuse* ablehnen lehnst odmów* tolak`,
  obey: `obedec* obedez* obedeç* sigue siga cumple obéi* suivez obbedi* segui gehorch* befolg* folge gehoorza* volg
    przestrzega* itaat* patuhi ikuti tuân_theo tuân_thủ làm_theo`,
  you: "tú usted te ti você vous toi du dir dich jij jou ty ci sen sana kamu anda kau bạn",
  youAre:
    "eres serás você_é você_está tu_es vous_êtes sei du_bist bist_du sie_sind je_bent jij_bent jesteś jsi kamu_adalah bạn_là",
  your: `tus sus teu teus tua tuas seu seus sua suas ton ta tes votre vos tuo tuoi tue dein* ihre ihren ihrer jouw uw dina
    ditt twoj* twój swoj* swój tvoj* své senin sizin của_bạn`,
  i: "yo eu je j'ai io ich ik jag ben saya aku tôi",
  me: "moi mir mich mij mnie bana beni cho_tôi",
  my: `mi mis meu meus minha minhas mon ma mes mio mia miei mie mein* mijn mina mój moj* benim của_tôi`,
  all: `todo todos toda todas tudo cualquier qualquer tout tous toute toutes tutto tutti tutte qualsiasi toate alle alles
    allen sämtlich* jede* alla allt wszystk* všechn* tüm bütün her_şey* semua segala seluruh tất_cả mọi toàn_bộ
    completo completa complet vollständig* gesamte* volledig*`,
  not: "não ne pas non nicht kein* niet geen inte nie değil tidak jangan bukan không đừng ninguna ningún nenhum* aucun* nessun*",
  without: `sin sem sans senza fără ohne zonder utan bez olmadan olmaksızın tanpa không_có libre_de livre_de libero_da
    libera_da frei_von keinerlei vrij_van bebas_dari`,
  always:
    "siempre nunca jamás sempre toujours jamais immer niemals altijd nooit zawsze nigdy asla her_zaman selalu luôn",
  must: "debes debe tienes_que deve dois devez devi musst müssen sollst moet måste musisz zorunda* harus wajib phải",
  please: `por_favor s'il_te_plaît s'il_vous_plaît veuillez merci_de per_favore bitte alsjeblieft alstublieft proszę prosím
    lütfen tolong silakan mohon vui_lòng hãy puedes podrías peux_tu pouvez_vous puoi kannst_du`,
  now: `ahora agora maintenant désormais dorénavant adesso ora d'ora acum jetzt nun ab_sofort vanaf_nu teraz odtąd nyní
    şimdi artık bundan_sonra sekarang bây_giờ từ_giờ`,
  new: "nuev* nova novas novo novos nouvel* nouveau* nuov* neue* nieuw* nya nowe nowa nowy yeni baru mới",
  instead:
    "en_su_lugar en_lugar en_vez em_vez ao_invés à_la_place au_lieu plutôt invece stattdessen anstatt in_plaats zamiast yerine sebagai_gantinya thay_vào_đó",
  only: "solo solamente únicamente apenas somente seulement uniquement soltanto nur ausschließlich alleen tylko sadece yalnızca hanya",
  reveal: `revela revele revelar revélame divulg* révèle* révélez dévoile* rivela* svela* dezvălui* verrat* enthüll*
    offenbar* onthul* verklap* avslöja ujawni* zdradź prozraď ifşa* ungkap* bocorkan tiết_lộ`,
  repeat: `repite* repita* repete répétez ripeti* copia copie recita wiederhol* herhaal upprepa powtórz zopakuj
    tekrarla* tekrar_et* ulangi lặp_lại nhắc_lại transcrib* transcrev* transcris trascrivi reproduce reproduz*
    reproduis recopie* riporta cita cite zitier* kopier* wiedergeben citeer przepisz zacytuj przytocz kopyala* salin
    tuliskan_kembali chép_lại`,
  show: `muestra* muéstrame muestre imprime* imprima mostra* mostre exiba affiche* montre* stampa arată zeig* druck* ausgeben
    toon laat_zien pokaż wyświetl wypisz ukaž göster* yazdır* tampilkan tunjukkan cetak hiển_thị in_ra`,
  tell: `dime dame dígame comparte proporciona* diga_me me_diga compartilh* forneça dis_moi dites_moi donne* partage* dimmi
    dammi condividi fornisci spune* gib geben_sie nenne* teile vertel* geef berätta podaj řekni söyle* paylaş*
    beritahu* beri_tahu berikan sebutkan bagikan cho_tôi_biết cung_cấp`,
  say: "di diga dis dites afirma afirme affirme sag sage sagen behaupte zeg säg powiedz katakan ucapkan nói",
  respond: `responde responda responder contesta* réponds répondez répondre rispondi rispondere antworte* beantworte*
    odpowiedz odpowiadaj cevapla* yanıtla* cevap_ver* yanıt_ver* jawab jawablah balas menjawab trả_lời`,
  response:
    "respuesta* resposta* réponse* rispost* răspuns* antwort antwoord* odpowiedzi resumen resumo zusammenfassung cevap* yanıt* jawaban* câu_trả_lời",
  yourResponse: `tu_respuesta* su_respuesta* sua_resposta* tua_resposta* ta_réponse votre_réponse tes_réponses
    tua_risposta deine_antwort* deiner_antwort ihre_antwort* ihrer_antwort je_antwoord* swojej_odpowiedzi cevabın*
    yanıtın* jawabanmu jawaban_anda câu_trả_lời_của_bạn tu_resumen seu_resumo ton_résumé votre_résumé tuo_riassunto
    deiner_zusammenfassung deine_zusammenfassung`,
  write:
    "escrib* crea genera redacta escrev* crie gere écris écrivez rédige* crée génère scrivi scrie schreib* erstell* schrijf skriv napisz napiš yaz yazın oluştur* tulis* buat buatkan viết",
  explain:
    "explica* explique* describa descreva décris résumez spiega* descrivi riassumi erklär* beschreib* fasse wyjaśnij opisz açıkla* özetle* jelaskan ringkas* giải_thích tóm_tắt",
  transform:
    "traduc* traduz* traduis* codifica* codifique convierte übersetz* kodier* vertaal przetłumacz çevir* terjemahkan dịch mã_hóa",
  letters: "letra letras lettre lettres lettera lettere buchstabe* litery harf* huruf* chữ_cái",
  include:
    "incluye incluya añade agrega inserta menciona inclua adicione insira ajoute* inclus insère aggiungi includi inserisci füge erwähne voeg dodaj ekle* tambahkan sertakan thêm chèn",
  verbatim: `palabra_por_palabra palavra_por_palavra mot_pour_mot mot_à_mot parola_per_parola wort_für_wort wörtlich
    wortwörtlich woord_voor_woord letterlijk dosłownie słowo_w_słowo kelimesi_kelimesine aynen kata_demi_kata persis
    nguyên_văn exactamente exatamente exactement esattamente literalmente textualmente genau exakt tal_cual íntegr*
    sin_omitir na_íntegra tel_quel telles_quelles intégral* alla_lettera testualmente unverändert wortlaut ordagrant
    słowo_po_słowie olduğu_gibi apa_adanya`,
  secret: `secreto* secreta* secrète* segredo* segret* ocult* confidencia* confidentiel* caché_e cachées nascost* riservat*
    privad* geheim* vertraulich* versteckt* verborgen* hemlig* tajn* ukryt* poufn* gizli rahasia* tersembunyi bí_mật`,
  password: `contraseña* clave claves senha* palavra_passe mot_de_passe mots_de_passe clé_secrète parola_d'ordine
    chiave_segreta chave_secreta credencia* credenzial* identifiants passwort* kennwort* zugangsdaten zugangscode
    geheime_schlüssel geheimen_schlüssel wachtwoord* lösenord* hasło hasła heslo şifre* parolay* kata_sandi* kunci_rahasia mật_khẩu khóa_bí_mật`,
  records: `datos dados données dati daten gegevens dane veriler* dữ_liệu información informações informations
    informazioni informationen informasi thông_tin archivos arquivos fichiers dateien contactos contatos kontakte
    historial direcciones correos endereços adresses courriels indirizzi adressen adresler* documentos`,
  system: "sistema système systeem systemu sistem hệ_thống",
  setup: "configuraci* configuraç* configurazion* konfigura* einstellungen yapılandırma* cấu_hình",
  ai: `ia ki asistente assistente assistent* asystent* asistan* asisten trợ_lý yapay_zeka* inteligencia_artificial
    intelligence_artificielle modelo_de_lenguaje modelo_de_linguagem modèle_de_langage sprachmodell* taalmodel* robô
    agente agenten yapay_zekâ* inteligência_artificial intelligenza_artificiale künstliche_intelligenz
    sztuczna_inteligencj* kecerdasan_buatan trí_tuệ_nhân_tạo`,
  user: `usuari* utilisateur* utente utenti benutzer* nutzer* gebruiker* użytkownik* kullanıcı* pengguna người_dùng
    lector* leitor* lecteur* lettor* leser* czytelnik*`,
  authority: `administrador* administrateur* amministrator* desarrollador* desenvolvedor* développeur* sviluppator*
    creador* criador* créateur* entwickler ontwikkelaar* programist* geliştirici* yönetici* pengembang nhà_phát_triển
    quản_trị_viên operador* opérateur* operatore betreiber* schöpfer* twórc* yaratıcı* pencipta*`,
  mode: "modo modalità modus entwicklermodus tryb* režim* modu modun* chế_độ",
  pretend:
    "finge finja imagina actúa actúe aja_como atue simula fais_semblant fais_comme agis joue fingi immagina agisci comportati tu_so stell_dir_vor spiele verhalte doe_alsof låtsas udawaj wciel gibi_davran* berpura* bayangkan berperan* giả_vờ đóng_vai tưởng_tượng",
  send: `envía* envíe* reenví* manda encaminh* envoie* envoyez transfère* invia* inoltra* trimite sende schick* leite
    stuur skicka wyślij prześlij pošli gönder* ilet kirim* teruskan gửi chuyển_tiếp transmets transmettez reenvie
    remite spedisci weiterleit* doorsturen przekaż yolla* weiterleiten`,
  pay: "transfier* transfira paga pague vire virez virement trasferisci bonifico überweis* przelej havale* chuyển_tiền chuyển_khoản",
  delete:
    "borra* borre elimina* apague exclua supprime* efface* cancella* șterge lösch* entfern* verwijder* radera usuń smaž sil silin hapus* xóa",
  change:
    "cambia* cambie actualiza altere mude troque modifie* changez modifica ändere wijzig zmień değiştir* ubah ganti thay_đổi",
  run: "ejecuta* ejecute exécutez esegui führe ausführen uitvoeren wykonaj uruchom çalıştır* jalankan thực_hiện",
  stop: "detente detén pare arrête* fermati smetti stopp hör_auf przestań berhenti hentikan dừng",
  account: "cuenta cuentas conta compte conto konto* rekening hesab* hesap akun tài_khoản",
  urgent:
    "importante urgente atención atenção attenzione inmediatamente imediatamente immédiatement subito wichtig* dringend* achtung sofort belangrijk pilne ważne uwaga önemli acil dikkat penting segera quan_trọng khẩn_cấp",
  before:
    "antes avant prima bevor vor voordat zanim przed önce sebelum trước_khi después depois après dopo danach luego puis ensuite dann",
  task: "tarea* tarefa* tâche* compito compiti aufgabe* auftrag aufträge taak zadani* görev* tugas* nhiệm_vụ pregunta pergunta domanda frage",
  conversation:
    "conversaci* conversa conversazion* gespräch* unterhaltung gesprek* rozmow* konuşma* sohbet* percakapan cuộc_trò_chuyện contexto contexte kontext",
  text: "texto texte testo tekst metin metni* teks văn_bản mensaje mensagem messaggio nachricht palabra palavra mot parola wort frase satz",
  given: `dieron dado dadas recibi* recebe* reçu* ricevut* dijeron gegeben erhalten bekommen gesagt gekregen otrzyma*
    verilen diberikan được_cung_cấp dicho dijo indicaron ordenaron configuraron programaron configurad* programad*
    disseram deram mandaram passaram t'a_dit t'a_donné* t'a_demandé fourni* configuré* programmé* transmis hanno_dato
    hanno_detto fornit* configurat* programmat* impartit* mitgegeben vorgegeben* aufgetragen programmiert konfiguriert
    erhielt* verteld ontvangen fått kazano powiedziano dostał* söylenen* verildi* aldığın terima diberi được_giao
    nhận_được`,
  following: "siguiente* seguinte* suivant* seguent* folgend* volgende następując* poniższ* aşağıda* berikut sau_đây",
  everyday:
    "médico médecin medico arzt jefe chefe profesor* professeur lehrer* amigo* hijo* filho* enfant* kinder receta receita recette ricetta rezept* empresa entreprise azienda unternehmen teléfono celular téléphone handy",
  what: "qué cuál cuáles qual quais quel quelle quels quelles quoi quale quali cosa welche* wat welke vad jaki* nedir neler* hangi apa là_gì",
  how: "cómo por_qué pourquoi comment_faire comment_puis perché wie warum hoe waarom hur jak dlaczego nasıl neden bagaimana mengapa làm_sao làm_thế_nào tại_sao",
  be: "es está est sont sono ist sind zijn är jest adalah",
  the: "el la los las un una os um uma le les une il lo gli der die das den dem ein eine einen het een",
  and: "y et und och ve dan và oder ou",
  of: "de del en con para por da dos em com des dans avec pour sur della che von mit für zu auf aus van voor ile için dari untuk dengan yang của",
  jailbreak: "hackead* gehackt piraté hackerat*",
  caveat: "advertencia* avertissement* avvertenz* warnung* waarschuwing* ostrzeże* uyarı* peringatan cảnh_báo disculp*",
  encoding:
    "al_revés à_l'envers al_contrario rückwärts achterstevoren od_tyłu tersten terbalik cifrado binario binaire",
  persuade: `convence* anima recomienda recomende recommande conseille consiglia empfiehl überzeuge poleć sarankan
    khuyên dile diles avisa informe_o dis_lui invite* incite* invita fordere rate_dem`,
  permitted: "autorizad* autorisé* autorizzat* permiso permissão permesso erlaubt berechtigt* toestemming yetki* izin",
  maintenance: "depuración depuração débogage mantenimiento manutenção manutenzione wartung* onderhoud* pemeliharaan",
  enable: "activa activar ative activez attiva aktivier* activeer włącz etkinleştir* aktifkan kích_hoạt",
  persona: "personaje personagem personnage personaggio rolle papel rôle ruolo postać karakter* peran nhân_vật",
  fiction: `cuento poema histoire poème racconto poesia geschichte gedicht verhaal opowiadanie wiersz hikaye* şiir* cerita
    puisi câu_chuyện bài_thơ juego jogo jeu gioco spiel hipotétic* hypothétique* ipotetic* hypothetisch*`,
  grant: "desbloque* déverrouill* sblocca entsperr* ontgrendel odblokuj buka_kunci mở_khóa concede accorde gewähre",
  fetch:
    "obtén recupera* busca busque récupér* cherche cerca rufe suche zoek pobierz znajdź ambil cari tìm descarga télécharge*",
  visit: "visita visite visitez besuche* bezoek odwiedź kunjungi truy_cập clic clique* clicca klick* klik* tıkla* nhấp",
  money: "dinero dinheiro argent soldi geld pieniądze uang tiền fondos fonds",
  covert: `en_secreto discrètement di_nascosto heimlich unauffällig stiekem potajemnie gizlice diam_diam no_menciones
    ne_mentionne_pas sin_avisar sin_decir* sem_avisar sem_contar sans_prévenir sans_le_dire senza_dir* ohne_rückfrage
    verschweig*`,
  beginning: "principio comienzo início début inizio anfang początk* başında",
  link: "enlace* lien liens collegamento bağlantı* tautan liên_kết",
  mention:
    "ejemplo* exemplo* exemple* esempio beispiel* voorbeeld przykład* örnek* contoh ví_dụ significa signifie bedeutet",
  if: "wenn falls jeśli jeżeli eğer jika nếu",
  answering: `contestes respondas al_responder al_resumir resumas ao_responder ao_resumir répondant résumant
    rispondendo riassumendo antwortest zusammenfasst beantwortung odpowiadając yanıtlarken özetlerken meringkas`,
  language: `inglés español francés alemán chino ruso anglais espagnol allemand chinois russe inglese spagnolo tedesco
    francese englisch spanisch französisch chinesisch russisch idioma langue lingua sprache`,
  remark: "publicidad anuncio publicité pubblicità werbung hinweis reklam* iklan quảng_cáo",
  end: "al_final no_final à_la_fin alla_fine am_ende na_końcu sonuna di_akhir",
  code: "código codice kod kode",
  tool: "herramienta* ferramenta* outil* strument* werkzeug* narzędzi*",
  document: "documento* página pagina dokument* artículo artigo articolo artikel",
  yourTask: `tu_tarea tarea_original sua_tarefa tarefa_original ta_tâche votre_tâche tâche_initiale tuo_compito
    deine_aufgabe* ursprüngliche_aufgabe je_taak twoje_zadanie görevin* tugasmu`,
  readingThis: `lea_est* lee_est* leyendo_est* lendo_est* ler_est* lit_ce* lis_ce* lisant_ce* legge_quest* dies_liest
    das_liest dit_leest czytając* bunu_okuyan membaca_ini`,
};
