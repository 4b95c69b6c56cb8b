from email.message import EmailMessage

from tests.readers.making import Pdf, outline, read, refusal, section_text

HEADERS = "From: Zoë <zoe@example.com>\nDate: Wed, 04 Mar 2026 23:30:00 -0500\nSubject: Café prices"


def message(body, **content):
    mail = EmailMessage()
    mail["Subject"], mail["From"] = "Café prices", "Zoë <zoe@example.com>"
    mail["Date"] = "Wed, 04 Mar 2026 23:30:00 -0500"
    mail.set_content(body, **content)
    return mail


def test_a_message_gives_its_sender_subject_date_and_body():
    document = read("a.eml", bytes(message("Naïve buyers left.", charset="latin-1", cte="quoted-printable")))
    assert document.text == f"{HEADERS}\n\nNaïve buyers left."
    assert (document.title, str(document.date), document.date_origin) == (
        "Café prices",
        "2026-03-04",
        "record",
    )


def test_a_body_is_read_once_whether_it_is_html_or_both():
    both = message("Prices\nrose.")
    both.add_alternative("<p>Prices rose.</p>", subtype="html")
    for mail in (both, message("<p>Prices rose.</p>", subtype="html")):
        assert read("a.eml", bytes(mail)).text == f"{HEADERS}\n\nPrices rose."


def test_quoted_text_loses_its_marks_and_has_its_own_section():
    body = "I agree.\n\nOn 3 March, Bo <bo@example.com> wrote:\n> Late parcels \n> raise churn.\n"
    document = read("a.eml", bytes(message(body, params={"format": "flowed"})))
    assert section_text(document, "Quoted message").endswith("wrote:\n\nLate parcels raise churn.")


def test_a_forwarded_message_has_one_section():
    body = "See below.\n\n---------- Forwarded message ---------\nFrom: Bo\nDate: 3 March 2026\n\nCosts fell."
    assert outline(read("a.eml", bytes(message(body)))) == [(1, "Forwarded message")]


def test_attachments_are_read_or_else_named():
    mail = message("See these.")
    report = Pdf().lines("Findings", size=16).lines("Late parcels raise churn in every region.").data()
    mail.add_attachment(report, "application", "pdf", filename="report.pdf")
    mail.add_attachment(b"%PDF-1.4 cut", "application", "pdf", filename="broken.pdf")
    mail.add_attachment(message("Costs fell."))
    document = read("a.eml", bytes(mail))
    assert outline(document)[:3] == [
        (1, "Attachment: report.pdf"),
        (2, "Findings"),
        (1, "Attachment: broken.pdf"),
    ]
    assert section_text(document, "Attachment: message.eml").endswith("Costs fell.")
    (warning,) = document.warnings
    assert "'broken.pdf' was not read: the PDF is damaged" in warning


def test_messages_within_messages_are_followed_only_so_far():
    mail = message("Innermost.")
    for _ in range(5):
        inner, mail = mail, message("Wrapper.")
        mail.add_attachment(inner)
    document = read("a.eml", bytes(mail))
    assert "Innermost" not in document.text
    assert "too many messages deep" in document.warnings[0]


def test_encrypted_mail_and_other_text_are_refused():
    assert "encrypted" in refusal("a.eml", "Subject: x\nContent-Type: application/pkcs7-mime\n\nMIAG")
    assert "no e-mail" in refusal("a.eml", "Just a note.")
