#include "ui/shell/banner.h"

#include "ui/view/controls.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QToolButton>

namespace fftscope {

Banner::Banner(QWidget* parent) : QFrame(parent), text_(makeParagraph()), offers_(new QHBoxLayout) {
    setObjectName("banner");
    auto* dismiss = new QToolButton;
    dismiss->setText("×");
    dismiss->setAutoRaise(true);
    dismiss->setAccessibleName("Dismiss");
    dismiss->setToolTip("Dismiss this message");
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 4, 4);
    row->addWidget(text_, 1);
    row->addLayout(offers_);
    row->addWidget(dismiss);
    hide();
}

void Banner::showError(const QString& message) {
    present(message, true, {});
}

void Banner::showNotice(const QString& message, const std::vector<Offer>& offers) {
    present(message, false, offers);
}

QString Banner::message() const {
    return isHidden() ? QString() : text_->text();
}

void Banner::present(const QString& message, bool isError, const std::vector<Offer>& offers) {
    while (const std::unique_ptr<QLayoutItem> old{offers_->takeAt(0)}) {
        old->widget()->hide();
        old->widget()->deleteLater();
    }
    for (const Offer& offer : offers) {
        auto* button = new QPushButton(offer.text);
        connect(button, &QPushButton::clicked, this, [this, accept = offer.accept] {
            hide();
            accept();
        });
        offers_->addWidget(button);
    }
    isError_ = isError;
    text_->setText(message);
    // Translucent, so that it suits a light and a dark palette.
    setStyleSheet(
        QString("#banner { background: rgba(%1, 60); }").arg(isError ? "230, 60, 50" : "240, 180, 20"));
    show();
}

} // namespace fftscope
