#include "tests/ui/monkey/monkey.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTest>

namespace fftscope::test {
namespace {

/// Qt's own controls, and any class of ours that can take the mouse.
bool isControl(const QWidget& widget) {
    if (!widget.isVisible() || !widget.isEnabled() || widget.size().isEmpty() ||
        widget.testAttribute(Qt::WA_TransparentForMouseEvents))
        return false;
    for (const char* kind : {"QAbstractButton", "QComboBox", "QAbstractSlider", "QAbstractSpinBox",
                             "QLineEdit", "QAbstractScrollArea", "QTabBar", "QSplitterHandle", "QCustomPlot"})
        if (widget.inherits(kind))
            return true;
    return widget.layout() == nullptr && QByteArray(widget.metaObject()->className()).startsWith("fftscope");
}

const QStringList typings{"0",   "1",    "2",   "7", "16", "33",      "-1",   "0.25",
                          "1,5", "1e30", "nan", "",  "nm", "1 2 3 4", "8,15", "<i>x</i>"};

} // namespace

void Monkey::useControlIn(QWidget& root) {
    QList<QWidget*> controls = root.findChildren<QWidget*>();
    controls.removeIf([](const QWidget* widget) { return !isControl(*widget); });
    if (controls.isEmpty())
        return note("wait", describe(root));
    QWidget* control = anyOf(controls);

    if (auto* button = qobject_cast<QAbstractButton*>(control)) {
        note("click", describe(*button));
        button->click();
    } else if (auto* combo = qobject_cast<QComboBox*>(control)) {
        const int index = below(std::max(1, combo->count()));
        note("choose", describe(*combo) + combo->itemText(index));
        if (combo->model()->flags(combo->model()->index(index, 0)).testFlag(Qt::ItemIsEnabled)) {
            const QPointer alive = combo;
            combo->setCurrentIndex(index);
            if (alive)
                emit combo->activated(index);
        }
    } else if (control->inherits("QLineEdit") || control->inherits("QAbstractSpinBox") ||
               control->inherits("QPlainTextEdit")) {
        const QString text = anyOf(typings);
        note("type", describe(*control) + " <- " + text);
        const QPointer alive = control;
        QTest::keyClick(control, Qt::Key_A, Qt::ControlModifier);
        for (const QChar letter : '\b' + text + '\r')
            if (alive)
                QTest::keyClick(control, letter.toLatin1());
    } else if (auto* area = qobject_cast<QAbstractScrollArea*>(control); area != nullptr && !oneIn(3)) {
        usePointer(*area->viewport());
    } else {
        oneIn(3) ? pressKey(*control) : usePointer(*control);
    }
}

void Monkey::pressKey(QWidget& widget) {
    constexpr std::array keys{Qt::Key_Left,   Qt::Key_Right,    Qt::Key_Up,     Qt::Key_Down,  Qt::Key_Plus,
                              Qt::Key_Minus,  Qt::Key_0,        Qt::Key_Home,   Qt::Key_End,   Qt::Key_Delete,
                              Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_Escape, Qt::Key_Return};
    const Qt::Key key = anyOf(keys);
    note("key", describe(widget) + QKeySequence(key).toString());
    QTest::keyClick(&widget, key);
}

void Monkey::usePointer(QWidget& widget) {
    const QPointer alive = &widget;
    // A drag may end outside the widget.
    const auto anyPoint = [&, size = widget.size()](int beyond) {
        const int x = below(size.width() + 2 * beyond + 1) - beyond;
        return QPointF(x, below(size.height() + 2 * beyond + 1) - beyond);
    };
    const Qt::KeyboardModifiers held =
        oneIn(4) ? anyOf(std::array{Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier})
                 : Qt::NoModifier;
    const auto send = [&](QEvent::Type type, QPointF point, Qt::MouseButton button, Qt::MouseButton down) {
        if (!alive || !widget.isVisible())
            return;
        QMouseEvent event(type, point, widget.mapToGlobal(point), button, down, held);
        QApplication::sendEvent(&widget, &event);
    };
    QPointF point = anyPoint(0);
    const int choice = below(12);
    if (choice == 0) {
        pressKey(widget);
    } else if (choice == 1) {
        note("context menu", describe(widget));
        QContextMenuEvent event(QContextMenuEvent::Mouse, point.toPoint(),
                                widget.mapToGlobal(point.toPoint()));
        QApplication::sendEvent(&widget, &event);
    } else if (choice < 4) {
        note("wheel", describe(widget));
        QWheelEvent event(point, widget.mapToGlobal(point), {}, {0, 120 * (below(13) - 4)}, Qt::NoButton,
                          held, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&widget, &event);
    } else {
        const int moves = choice < 7 ? 0 : 1 + below(3);
        const Qt::MouseButton button = oneIn(8) ? Qt::MiddleButton : Qt::LeftButton;
        note(moves > 0 ? "drag" : "press", describe(widget));
        send(QEvent::MouseMove, point, Qt::NoButton, Qt::NoButton);
        send(QEvent::MouseButtonPress, point, button, button);
        if (choice == 4) {
            send(QEvent::MouseButtonRelease, point, button, Qt::NoButton);
            send(QEvent::MouseButtonDblClick, point, button, button);
        }
        for (int move = 0; move < moves; ++move) {
            point = anyPoint(30);
            send(QEvent::MouseMove, point, Qt::NoButton, button);
            if (oneIn(2))
                QCoreApplication::processEvents();
        }
        // The widget that took the press gets the release, even if it has been hidden meanwhile.
        if (QMouseEvent release(QEvent::MouseButtonRelease, point, point, button, Qt::NoButton, held); alive)
            QApplication::sendEvent(&widget, &release);
    }
}

} // namespace fftscope::test
