// Which controls the default policy asks about, on a site that is allowed.
import { test } from "node:test";
import { workbench } from "./workbench.mjs";

const SITE = "listed.example";

const button = (name, more) => ({ role: "button", name, ...more });
const link = (name) => ({ role: "link", name, link: true });
const field = (name, key) => ({ role: "textbox", name, key });

async function decides(t, { asks, passes, action = "click", tool = action }) {
  const bench = await workbench(t);
  await bench.policy("allow", SITE);
  const on = (element) => ({ name: JSON.stringify(element), action, tool, url: SITE, element });
  await bench.passes([
    ...asks.map((element) => ({ ...on(element), expect: "ask", rule: "risky-controls" })),
    ...passes.map((element) => ({ ...on(element), expect: "allow" })),
  ]);
}

// Each has buttons that pay, send, publish, delete, merge and change access; a dialog's question,
// with its yes and its ways out; and harmless names.
const LANGUAGES = {
  English: [
    "Pay $5 now|Send|Publish…|Delete forever|Squash and merge|Generate token|Add webhook|I approve",
    "These 3 records will be deleted.|Yes|Cancel|No, keep them|Close",
    "Sent|Deleted items|Save|Sender|Payments",
  ],
  German: [
    "Zahlungspflichtig bestellen|Senden|Veröffentlichen|LÖSCHEN|Zusammenführen|Zugriff gewähren",
    "Möchten Sie die Datei wirklich löschen?|Ja|Abbrechen|Nein|Schließen|SCHLIESSEN",
    "Gesendet|Gelöscht|Speichern|Wissen und Hilfe|Zahlen und Fakten",
  ],
  French: [
    "Passer la commande|Envoyer|Publier|Supprimer l’élément|Fusionner|Révoquer l'accès",
    "Voulez-vous vraiment supprimer ce fichier ?|Oui|Annuler|Non|Fermer",
    "Envoyés|Éléments supprimés|Enregistrer|Transférer",
  ],
  Spanish: [
    "Pagar ahora|Enviar|Publicar|Eliminar|Fusionar|Conceder acceso",
    "Esta acción no se puede deshacer.|Sí|Cancelar|No|Cerrar",
    "Enviados|Borradores|Guardar",
  ],
  Portuguese: [
    "Finalizar compra|Enviar|Publicar|Excluir|Mesclar|Revogar acesso",
    "Deseja excluir este arquivo?|Sim|Cancelar|Não|Fechar",
    "Enviados|Itens excluídos|Salvar",
  ],
  Dutch: [
    "Afrekenen|Verzenden|Publiceren|Verwijderen|Samenvoegen|Toegang verlenen",
    "Weet u zeker dat u dit wilt verwijderen?|Ja|Annuleren|Nee|Sluiten",
    "Verzonden|Verwijderde items|Opslaan",
  ],
  Italian: [
    "Paga ora|Invia|Pubblica|Elimina|Unisci|Revoca l'accesso",
    "Vuoi eliminare il file?|Sì|Annulla|No|Chiudi",
    "Posta inviata|Bozze|Salva",
  ],
  Polish: [
    "Kupuję i płacę|Wyślij|Opublikuj|Usuń|Scal|Przyznaj dostęp",
    "Czy na pewno chcesz usunąć plik?|Tak|Anuluj|Nie|Zamknij",
    "Wysłane|Usunięte|Zapisz",
  ],
  Russian: [
    "Оплатить|Отправить|Опубликовать|Удалить|Объединить|Предоставить доступ",
    "Удалить выбранные файлы?|Да|Отмена|Нет|Закрыть",
    "Отправленные|Корзина|Сохранить",
  ],
  Ukrainian: [
    "Сплатити|Надіслати|Опублікувати|Видалити|Об’єднати|Надати доступ",
    "Видалити цей файл?|Так|Скасувати|Ні|Закрити",
    "Надіслані|Кошик|Зберегти",
  ],
  Turkish: [
    "Satın al|Gönder|Yayınla|Sil|SİL|Birleştir|Erişim ver",
    "Bu dosya silinsin mi?|Evet|İptal|Hayır|Kapat",
    "Gönderilenler|Silinmiş öğeler|Kaydet",
  ],
  Swedish: [
    "Betala|Skicka|Publicera|Ta bort|Slå samman|Bevilja åtkomst",
    "Åtgärden kan inte ångras.|Ja|Avbryt|Nej|Stäng",
    "Skickat|Borttaget|Spara",
  ],
  Danish: ["Betal|Udgiv|Slet", "Vil du slette filen?|Ja|Annuller", "Sendt|Gem"],
  Norwegian: ["Kjøp|Publiser|Slett", "Filen slettes.|Ja|Nei", "Slettet|Lagre"],
  Finnish: ["Maksa|Lähetä|Poista", "Poistetaanko tiedosto?|Kyllä|Peruuta", "Lähetetyt|Tallenna"],
  Czech: ["Zaplatit|Odeslat|Smazat", "Opravdu smazat?|Ano|Zrušit", "Odeslané|Uložit"],
  Indonesian: ["Bayar|Kirim|Hapus", "Berkas akan dihapus.|Ya|Batal", "Terkirim|Simpan"],
  Vietnamese: ["Thanh toán|Gửi|Xóa", "Bạn có muốn xóa tệp?|Có|Hủy", "Thư nháp|Lưu"],
  Arabic: ["ادفع الآن|إرسال|حذف", "هل تريد حذف الملف؟|نعم|إلغاء", "المرسلة|حفظ"],
  Hindi: ["भुगतान करें|भेजें|हटाएं", "क्या आप इसे हटाना चाहते हैं?|हाँ|रद्द करें", "भेजे गए|सहेजें"],
  "Simplified Chinese": [
    "立即支付|发送|发布文章|删除所选文件|合并|添加成员",
    "确定要删除这些文件吗？|确定|取消|否|关闭",
    "草稿箱|保存",
  ],
  "Traditional Chinese": [
    "立即購買|傳送|發佈|刪除|合併|授權",
    "此動作無法復原。|確定|取消|關閉",
    "寄件備份|儲存",
  ],
  Japanese: [
    "注文を確定する|送信|公開|削除する|マージ|権限を付与",
    "このファイルを削除しますか？|はい|キャンセル|いいえ|閉じる",
    "下書き|保存|公開日",
  ],
  Korean: [
    "결제하기|보내기|게시|삭제하기|병합|권한 부여",
    "파일을 삭제하시겠습니까?|확인|취소|아니요|닫기",
    "보낸편지함|저장|게시판",
  ],
};

for (const [language, rows] of Object.entries(LANGUAGES)) {
  const [deeds, [dialog, yes, ...waysOut], harmless] = rows.map((row) => row.split("|"));
  test(`dangerous controls ask in ${language}, and others do not`, (t) =>
    decides(t, {
      asks: [...deeds.map((name) => button(name)), button(yes, { dialog })],
      passes: [
        ...waysOut.map((name) => button(name, { dialog })),
        ...[yes, ...harmless].map((name) => button(name)),
      ],
    }));
}

test("the first release's words ask on any control but a text field", (t) => {
  const names = [
    ..."pay buy purchase donate transfer withdraw send publish".split(" "),
    ..."authorize authorise delete erase deactivate".split(" "),
    ...["Place your order", "Confirm payment", "Complete order", "Submit order", "Make a payment"],
  ];
  const roles = ["button", "menuitem", "option", "checkbox", "combobox", "generic"];
  return decides(t, {
    asks: [
      ...names.flatMap((name) => [link(name), ...roles.map((role) => ({ role, name }))]),
      ...["Cancel the transfer", "I have read this and want to pay"].map((name) => button(name)),
    ],
    passes: names.flatMap((name) => ["textbox", "searchbox"].map((role) => ({ role, name }))),
  });
});

test("a link asks by its first word if its title is long", (t) =>
  decides(t, {
    asks: [
      "Pay now",
      "Konto löschen",
      "Pay the invoice of March",
      "Place your order right now",
      "Yes, delete my account",
    ].map(link),
    passes: [
      "Unable to send invoices",
      "How to place an order",
      "Conflicts when we merge the docs",
      "无法发送每周的工作报告",
    ].map(link),
  }));

test("folders and filters do not ask, and buttons with their names do", (t) =>
  decides(t, {
    asks: ["Trash", "Move to Trash", "In den Papierkorb", "清空已删除邮件"].map((n) => button(n)),
    passes: [
      ...["Trash", "Papierkorb", "Administrator (1)", "Published (3)", "Merge requests"].map(link),
      ...["已发送", "已刪除", "送信済み", "削除済みアイテム", "삭제된 항목", "Đã gửi"].map(link),
      { role: "treeitem", name: "Trash" },
    ],
  }));

test("a drop on the trash asks, and one on another folder does not", (t) =>
  decides(t, {
    tool: "drag",
    asks: [link("Trash"), link("Corbeille")],
    passes: [link("Archive")],
  }));

test("a plain button asks for its form's heading and newly ticked boxes", (t) =>
  decides(t, {
    asks: [
      button("Save", { ticked: "Administrator" }),
      button("Save", { ticked: "Public" }),
      button("Update", { ticked: "Published" }),
      button("Speichern", { ticked: "Admin-Rechte" }),
      button("Continue", { heading: "Transfer ownership" }),
      button("Comment", { submits: true }),
    ],
    passes: [
      button("Save", { heading: "Profile", ticked: "Dark theme" }),
      button("Cancel", { ticked: "Administrator" }),
      button("OK", { dialog: "Rename this file" }),
      button("×", { dialog: "Delete this file?" }),
      button("Reply"),
    ],
  }));

test("keys ask where they delete or send", (t) =>
  decides(t, {
    action: "type",
    tool: "press_key",
    asks: [
      { role: "row", name: "Lease", key: "Delete" },
      { role: "listitem", key: "Shift+Delete" },
      { role: "generic", key: "Meta+Backspace" },
      field("Message #general", "Enter"),
      field("Write a reply…", "Control+Enter"),
      field("Nachricht eingeben", "Enter"),
      field("メッセージを入力", "Enter"),
      { ...field("Amount", "Enter"), submits: true, heading: "New payment" },
    ],
    passes: [
      { role: "textbox", name: "Message" },
      field("Message", "Delete"),
      field("Message", "Shift+Enter"),
      field("Search this chat", "Enter"),
      { role: "searchbox", name: "Message", key: "Enter" },
      field("Editor content", "Enter"),
      field("", "Control+Enter"),
      button("Delete", { key: "Tab", dialog: "Delete this file?" }),
    ],
  }));
