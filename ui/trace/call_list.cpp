#include "ui/trace/call_list.h"

#include "ui/model/strings.h"
#include "ui/theme/controls.h"
#include "ui/theme/theme.h"

#include <QAbstractListModel>
#include <QPainter>
#include <QStyledItemDelegate>

namespace fftscope {
namespace {

enum Role { Mark = Qt::UserRole, Remark };

/// A tick only for a call whose arrays were checked.
QString markOf(const trace::Call& call) {
    return trace::hasError(call.findings) ? "✗" : !call.findings.empty() ? "▲" : call.isKept() ? "✓" : "·";
}

class Calls : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void show(const std::shared_ptr<const trace::Trace>& trace) {
        beginResetModel();
        trace_ = trace;
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        return trace_ && !parent.isValid() ? static_cast<int>(trace_->calls.size()) : 0;
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const trace::Call& call = trace_->calls.at(index.row());
        switch (role) {
        case Qt::DisplayRole: return QString("%1  %2").arg(index.row() + 1).arg(qt(call.site->function));
        case Qt::ToolTipRole:
            return plainTip((call.findings.empty() ? QString() : qt(call.findings.front().title) + ". ") +
                            qt(trace::describe(call)));
        case Mark: return markOf(call);
        case Remark:
            return qt(!call.findings.empty()
                          ? call.findings.front().title
                          : "Size " + describeShape(call.plan->shape) + (call.isKept() ? "" : ", not kept"));
        default: return {};
        }
    }

private:
    std::shared_ptr<const trace::Trace> trace_;
};

class TwoLines : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
        return {1, 2 * option.fontMetrics.height() + spacing::margin};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Theme& theme = Theme::of(option.palette);
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, withAlpha(theme.accent, 70));
        const int line = option.fontMetrics.height();
        const QRect words =
            option.rect.adjusted(spacing::gap + line, spacing::gap, -spacing::gap, -spacing::gap);
        const QString mark = index.data(Mark).toString();
        painter->save();
        painter->setPen(mark == "✗"   ? theme.bad
                        : mark == "▲" ? theme.warning
                        : mark == "✓" ? theme.good
                                      : theme.muted);
        painter->drawText(words.translated(-line, 0), Qt::AlignTop, mark);
        painter->setPen(theme.text);
        painter->drawText(
            words, Qt::AlignTop,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, words.width()));
        painter->setPen(theme.muted);
        painter->setFont(smallFont(option.font));
        painter->drawText(
            words, Qt::AlignBottom,
            painter->fontMetrics().elidedText(index.data(Remark).toString(), Qt::ElideRight, words.width()));
        painter->restore();
    }
};

} // namespace

CallList::CallList(TraceModel& trace) {
    setObjectName("calls");
    setAccessibleName("Calls");
    setFrameShape(QFrame::NoFrame);
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setBackgroundRole(QPalette::Window);
    auto* calls = new Calls(this);
    setModel(calls);
    setItemDelegate(new TwoLines(this));
    connect(&trace, &TraceModel::traceChanged, this, [this, calls, &trace] {
        calls->show(trace.trace());
        setCurrentIndex(calls->index(trace.selected()));
    });
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this,
            [&trace](const QModelIndex& now) { trace.select(now.row()); });
}

} // namespace fftscope
