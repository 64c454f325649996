// What a client may do, and when you are asked.
//
// Nothing is allowed unless a `permit` matches, and any matching `forbid` wins. A call that would
// be allowed only with `context.approved` is put to you in the browser.
// A saved edit is in force within a second. Check it with `chrome-browser-mcp policy check`.

@id("list-tabs")
permit (principal, action == Action::"inspect", resource);

// See and read the tabs that are open. origins.cedar lists the exceptions.
@id("look-around")
permit (principal, action in [Action::"see", Action::"read"], resource);

// Everything else asks: clicking, typing and opening pages on a site that you have not allowed,
// screenshots, child agents and closing your tabs.
@id("ask-for-the-rest")
@reason("The user has not allowed this yet.")
permit (principal, action, resource)
when { context.approved };

// A client may close the tabs that it opened.
@id("tidy-up")
permit (principal, action == Action::"close", resource)
when { context.ownTab };

// These two ask every time, on allowed sites too.
@id("secret-fields")
@reason("This is a password, one-time-code or payment field.")
forbid (principal, action == Action::"type", resource)
when { context has element && context.element.secret }
unless { context.approved };

// Best effort: a page chooses its own labels. requests.cedar judges what a control sends.
// Add your own terms to any list: up to three words in lower case, with a space in place of any
// punctuation, or up to six characters of Chinese, Japanese or Korean.
// Keep it one rule: approving "Delete" covers the dialog's "Yes" only under the same rule.
@id("risky-controls")
@reason("This looks as if it pays, sends, publishes, deletes, merges or changes who has access.")
forbid (principal, action in [Action::"click", Action::"type"], resource)
when {
  context has element &&
  (
    // 1. The control's name.
    (
      action == Action::"click" &&
      !["textbox", "searchbox"].contains(context.element.role) &&
      // In these languages "Sent" and "Deleted" hold the verb, and name a folder or a filter.
      (
        ["button", "menuitem"].contains(context.element.role) ||
        !context.element.terms.containsAny([
          "已发送", "已傳送", "已删除", "已刪除", "已发布", "已發佈", "已合并", "已合併",
          "済み", "送信トレイ", "履歴", "삭제된", "삭제됨", "발행됨", "내역", "đã gửi", "đã xóa"
        ])
      ) &&
      (
        // A link with a long title is most often a headline, so only its first word counts.
        if context.element.link && context.element.wordCount > 3 &&
          !["yes", "ja", "oui", "sí", "sim", "да", "confirm", "permanently", "click"]
            .contains(context.element.firstWord)
        then [context.element.firstWord]
        else context.element.terms
      ).containsAny([
        // English
        "pay", "buy", "purchase", "donate", "transfer", "withdraw", "order now", "book now",
        "confirm booking", "cancel order", "cancel subscription", "send", "resend", "publish",
        "unpublish", "deploy", "post comment", "post reply", "commit changes", "delete", "erase",
        "remove", "destroy", "purge", "wipe", "deactivate", "empty trash", "empty bin",
        "empty folder", "close account", "authorize", "authorise", "grant", "revoke",
        "allow access", "make public", "make admin", "make owner", "add user", "add new user",
        "add member", "add collaborator", "add key", "generate token", "create token",
        "regenerate token", "regenerate secret", "regenerate key",
        "create api key", "reset token",
        // German
        "bezahlen", "jetzt zahlen", "kaufen", "bestellen", "überweisen", "spenden", "kündigen",
        "senden", "absenden", "versenden", "abschicken", "veröffentlichen", "committen", "löschen",
        "entfernen", "papierkorb leeren", "deaktivieren", "zusammenführen", "mergen", "übertragen",
        "autorisieren", "gewähren", "widerrufen", "benutzer hinzufügen", "mitglied hinzufügen",
        "mitarbeiter hinzufügen", "token generieren", "token erzeugen", "token erstellen",
        // French
        "payer", "acheter", "passer la commande", "valider la commande", "confirmer le paiement",
        "confirmer le virement", "faire un don", "résilier", "envoyer", "envoyez", "publier",
        "supprimer", "supprimez", "effacer", "retirer", "vider la corbeille", "désactiver",
        "fusionner", "autoriser", "révoquer", "ajouter un utilisateur", "ajouter un membre",
        "générer un jeton",
        // Spanish and Portuguese
        "pagar", "comprar", "transferir", "confirmar pedido", "enviar", "publicar", "eliminar",
        "autorizar",
        // Spanish
        "donar", "realizar pedido", "tramitar pedido", "confirmar pago", "borrar", "suprimir",
        "quitar", "vaciar papelera", "vaciar la papelera", "desactivar", "fusionar", "revocar",
        "conceder", "añadir usuario", "generar token",
        // Portuguese
        "doar", "finalizar compra", "finalizar pedido", "confirmar pagamento", "excluir", "apagar",
        "remover", "esvaziar", "desativar", "mesclar", "revogar", "adicionar usuário",
        "gerar token",
        // Dutch
        "betalen", "betaal", "kopen", "koop nu", "afrekenen", "bestelling plaatsen", "overmaken",
        "doneren", "verzenden", "verzend", "versturen", "verstuur", "publiceren", "publiceer",
        "verwijderen", "verwijder", "prullenbak legen", "deactiveren", "samenvoegen", "autoriseren",
        "intrekken", "toegang verlenen", "gebruiker toevoegen",
        // Italian
        "paga", "acquista", "compra ora", "conferma ordine", "conferma pagamento", "trasferisci",
        "invia", "pubblica", "elimina", "cancella", "rimuovi", "svuota", "disattiva", "unisci",
        "autorizza", "revoca", "concedi", "aggiungi utente", "genera token",
        // Polish
        "zapłać", "płacę", "kup", "kupuję", "zamawiam", "przelej", "wyślij", "opublikuj", "usuń",
        "skasuj", "opróżnij", "dezaktywuj", "scal", "autoryzuj", "przyznaj", "unieważnij",
        "dodaj użytkownika",
        // Russian
        "оплатить", "заплатить", "купить", "оформить заказ", "перевести деньги", "отправить",
        "опубликовать", "удалить", "стереть", "очистить корзину", "деактивировать", "объединить",
        "слить", "выполнить слияние", "предоставить", "отозвать", "добавить пользователя",
        "создать токен",
        // Ukrainian
        "оплатити", "сплатити", "купити", "придбати", "оформити замовлення", "переказати",
        "надіслати", "відправити", "опублікувати", "видалити", "вилучити", "очистити кошик",
        "об єднати", "злити", "надати доступ", "відкликати", "додати користувача",
        // Turkish
        "öde", "ödeme yap", "satın al", "siparişi onayla", "siparişi tamamla", "gönder", "yayınla",
        "yayımla", "sil", "kaldır", "boşalt", "birleştir", "yetkilendir", "erişim ver",
        "kullanıcı ekle",
        // Swedish
        "betala", "köp", "slutför köp", "överför", "skicka", "publicera", "radera", "ta bort",
        "töm", "inaktivera", "sammanfoga", "slå samman", "bevilja", "återkalla",
        "lägg till användare",
        // Danish and Norwegian
        "betal", "køb", "kjøp", "udgiv", "publiser", "slet", "slett", "fjern", "tøm",
        // Finnish
        "maksa", "osta", "lähetä", "julkaise", "poista",
        // Czech
        "zaplatit", "koupit", "objednat", "odeslat", "publikovat", "zveřejnit", "smazat",
        "odstranit", "sloučit",
        // Indonesian
        "bayar", "beli", "kirim", "terbitkan", "publikasikan", "hapus", "gabungkan",
        // Vietnamese
        "thanh toán", "mua ngay", "đặt hàng", "gửi", "xuất bản", "xóa", "xoá", "hợp nhất",
        // Arabic
        "ادفع", "دفع", "شراء", "إرسال", "أرسل", "نشر", "حذف", "احذف", "إزالة", "دمج",
        // Hindi
        "भुगतान करें", "खरीदें", "भेजें", "हटाएं", "हटाएँ", "मिटाएं", "प्रकाशित करें",
        // Chinese, in both scripts
        "支付", "付款", "购买", "購買", "提交订单", "提交訂單", "转账", "轉帳", "提现", "发送",
        "發送", "傳送", "送出", "寄出", "发布", "發布", "發佈", "发表", "發表", "删除", "刪除",
        "移除", "清空", "合并", "合併", "授权", "授權", "添加用户", "添加成员", "新增使用者",
        "生成令牌",
        // Japanese
        "支払う", "購入", "注文を確定", "注文する", "送金", "振り込む", "送信", "公開する",
        "投稿する", "削除", "消去", "空にする", "退会", "マージ", "許可する", "付与",
        "ユーザー追加",
        // Korean
        "결제", "구매", "주문하기", "송금", "이체", "보내기", "전송", "발송", "게시하기", "발행",
        "삭제", "제거", "비우기", "탈퇴", "병합", "권한 부여", "사용자 추가", "토큰 생성"
      ])
    ) ||

    // 2. English names that take a second word to tell.
    (
      action == Action::"click" &&
      !["textbox", "searchbox"].contains(context.element.role) &&
      (
        (
          (
            if context.element.link && context.element.wordCount > 3
            then [context.element.firstWord]
            else context.element.words
          ).containsAny(["place", "confirm", "complete", "submit", "make"]) &&
          context.element.words.containsAny(["order", "payment"])
        ) ||
        (
          context.element.words.contains("merge") &&
          (
            context.element.submits ||
            !context.element.terms.containsAny(
              ["merge request", "merge requests", "merge commit", "merge cells"]
            )
          ) &&
          (!context.element.link || context.element.wordCount <= 3)
        )
      )
    ) ||

    // 3. Words that are a deed on a button or as a drag's end, and a place or a topic elsewhere.
    (
      action == Action::"click" &&
      (["button", "menuitem"].contains(context.element.role) || context.tool == "drag") &&
      (context.element.terms.containsAny([
        "trash", "share", "invite", "approve", "add webhook", "create webhook", // English
        "papierkorb", "freigeben", "einladen", // German
        "corbeille", "partager", "inviter", // French
        "papelera", "compartir", "invitar", // Spanish
        "lixeira", "compartilhar", "convidar", // Portuguese
        "prullenbak", "prullenmand", "uitnodigen", // Dutch
        "cestino", "condividi", "invita", // Italian
        "kosza", "udostępnij", "zaproś", // Polish
        "поделиться", "пригласить", // Russian
        "поділитися", "запросити", // Ukrainian
        "çöp", "paylaş", "davet et", // Turkish
        "papperskorgen", "bjud in", // Swedish
        "回收站", "垃圾桶", "共享", "邀请", "邀請", // Chinese
        "ゴミ箱", "ごみ箱", "共有", "招待", // Japanese
        "휴지통", "공유", "초대" // Korean
      ]) ||
      // These have other meanings too, so they count only as the whole name.
      [
        "post", "tweet", "commit", "posten", "zahlen", "commander", "wissen", "si̇l",
        "公開", "投稿", "게시"
      ].contains(context.element.name) ||
      (
        context.element.submits &&
        [
          "comment", "reply", "kommentieren", "antworten", "commenter", "répondre", "comentar",
          "responder", "reageren", "commenta", "rispondi", "ответить", "评论", "回复", "コメント"
        ].contains(context.element.firstWord)
      ))
    ) ||

    // 4. The dialog that a button answers, its form's heading, and the boxes newly ticked there.
    (
      (action == Action::"click" || context.element.key like "*enter") &&
      // The way out does not ask.
      ![
        "cancel", "no", "not", "close", "dismiss", "back", "keep", "abbrechen", "nein", "schließen",
        "schliessen", "zurück", "annuler", "non", "fermer", "retour", "cancelar", "cerrar", "volver",
        "não", "fechar", "voltar", "annuleren", "nee", "sluiten", "annulla", "chiudi", "anuluj",
        "nie", "zamknij", "отмена", "отменить", "нет", "закрыть", "скасувати", "ні", "закрити",
        "iptal", "vazgeç", "hayır", "kapat", "avbryt", "nej", "stäng", "annuller", "nei", "luk",
        "lukk", "peruuta", "ei", "sulje", "zrušit", "ne", "zavřít", "batal", "tidak", "tutup",
        "hủy", "huỷ", "không", "đóng", "إلغاء", "لا", "إغلاق", "नहीं", "取消", "否", "关闭", "關閉",
        "キャンセル", "いいえ", "閉じる", "戻る", "취소", "아니요", "아니오", "닫기"
      ].contains(context.element.firstWord) &&
      // A capital İ becomes an i and a combining dot, which ends a word.
      !["×", "✕", "x", "go back", "i̇ptal", "i̇ptal et", "रद्द करें"].contains(context.element.name) &&
      (context.element.termsAround.containsAny([
        // English
        "pay", "payment", "purchase", "charged", "transfer", "send", "publish", "merge", "delete",
        "deleted", "deleting", "deletion", "erase", "erased", "remove", "removed", "removing",
        "destroy", "deactivate", "permanently", "irreversible", "be undone", "grant", "revoke",
        "administrator", "ownership", "collaborator", "make public", "read only", "full access",
        "access token", "api key",
        // German
        "bezahlen", "zahlung", "überweisung", "überweisen", "senden", "veröffentlichen",
        "zusammenführen", "löschen", "gelöscht", "entfernen", "entfernt", "endgültig",
        "unwiderruflich", "rückgängig", "zugriff gewähren",
        // French
        "payer", "paiement", "virement", "envoyer", "publier", "fusionner", "supprimer",
        "suppression", "supprimé", "définitivement", "irréversible", "administrateur",
        // Spanish and Portuguese
        "pagar", "pago", "pagamento", "transferir", "enviar", "publicar", "fusionar", "mesclar",
        "eliminar", "eliminará", "borrar", "excluir", "apagar", "remover", "permanentemente",
        "deshacer", "desfeita", "administrador",
        // Dutch
        "betalen", "betaling", "verzenden", "versturen", "publiceren", "samenvoegen", "verwijderen",
        "verwijderd", "ongedaan", "beheerder",
        // Italian
        "pagare", "inviare", "pubblicare", "unire", "eliminare", "eliminato", "rimuovere",
        "definitivamente", "irreversibile", "amministratore",
        // Polish
        "zapłacić", "płatność", "wysłać", "opublikować", "scalić", "usunąć", "usunięcie", "trwale",
        "cofnąć",
        // Russian
        "оплатить", "оплата", "отправить", "опубликовать", "слияние", "удалить", "удаление",
        "безвозвратно", "навсегда", "администратор",
        // Ukrainian
        "оплатити", "надіслати", "опублікувати", "злиття", "видалити", "видалення", "назавжди",
        "адміністратор",
        // Turkish
        "ödeme", "göndermek", "gönderilsin", "yayınlamak", "silmek", "silinsin", "silinecek",
        "kaldırmak", "geri alınamaz", "yönetici",
        // Swedish
        "betala", "betalning", "skicka", "publicera", "radera", "raderas", "ta bort", "ångras",
        "administratör",
        // Danish, Norwegian, Finnish and Czech
        "slette", "slettes", "poistaa", "poistetaanko", "smazat", "odstranit",
        // Indonesian and Vietnamese
        "hapus", "menghapus", "dihapus", "xóa", "xoá",
        // Arabic
        "حذف",
        // Hindi
        "हटाना", "मिटाना",
        // Chinese
        "支付", "付款", "转账", "轉帳", "发送", "發送", "傳送", "发布", "發布", "發佈", "合并",
        "合併", "删除", "刪除", "移除", "清空", "无法撤销", "無法復原", "不可恢复", "管理员",
        "管理員",
        // Japanese
        "支払", "購入", "送金", "送信", "公開し", "マージ", "削除", "消去", "元に戻せ", "取り消せ",
        "管理者",
        // Korean
        "결제", "송금", "전송", "보내시", "게시하", "병합", "삭제", "제거", "영구", "되돌릴",
        "관리자"
      ]) ||
      context.element.ticked like "*admin*" ||
      context.element.ticked like "*owner*" ||
      context.element.ticked like "*publish*" ||
      context.element.ticked like "*trash*" ||
      ["public", "everyone", "anyone with the link"].contains(context.element.ticked))
    ) ||

    // 5. A key that deletes, outside a text field.
    (
      (context.element.key like "*delete" || context.element.key like "*backspace") &&
      !["textbox", "searchbox", "combobox", "spinbutton"].contains(context.element.role)
    ) ||

    // 6. Enter in a box for a message. With Shift it only starts a line.
    (
      ["enter", "control+enter", "meta+enter", "alt+enter"].contains(context.element.key) &&
      ["textbox", "combobox"].contains(context.element.role) &&
      context.element.terms.containsAny([
        "message", "chat", "reply", "comment", "send", "nachricht", "antwort", "antworten",
        "kommentar", "réponse", "répondre", "commentaire", "mensaje", "respuesta", "comentario",
        "mensagem", "resposta", "comentário", "bericht", "reactie", "messaggio", "commento",
        "wiadomość", "komentarz", "сообщение", "комментарий", "повідомлення", "коментар", "mesaj",
        "yorum", "meddelande", "besked", "melding", "viesti", "zpráva", "zprávu", "pesan",
        "tin nhắn", "رسالة", "संदेश", "消息", "訊息", "评论", "留言", "回复", "回覆", "聊天",
        "メッセージ", "コメント", "返信", "チャット", "메시지", "댓글", "답장", "채팅"
      ]) &&
      !context.element.terms.containsAny([
        "search", "find", "filter", "suche", "suchen", "durchsuchen", "rechercher", "buscar",
        "pesquisar", "zoeken", "zoek", "cerca", "szukaj", "поиск", "найти", "пошук", "ara", "sök",
        "søg", "søk", "hae", "hledat", "cari", "tìm", "بحث", "खोजें", "搜索", "搜尋", "検索", "검색"
      ])
    )
  )
}
unless { context.approved };
