#include "ui/shell/dialogs.h"

#include <QFileDialog>
#include <QSettings>

namespace fftscope {
namespace {

QFileDialog* makeDialog(QWidget& parent, const QString& title, const QStringList& filters,
                        const std::function<void(const QStringList&)>& chosen) {
    auto* dialog = new QFileDialog(&parent, title, QSettings().value("folder").toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filters);
    QObject::connect(dialog, &QDialog::accepted, &parent, [dialog, chosen] {
        const QStringList paths = dialog->selectedFiles();
        if (paths.isEmpty())
            return;
        QSettings().setValue("folder", QFileInfo(paths.first()).absolutePath());
        chosen(paths);
    });
    return dialog;
}

} // namespace

void askForFiles(QWidget& parent, const QString& title, const QStringList& filters,
                 const std::function<void(const QStringList&)>& chosen) {
    QFileDialog* dialog = makeDialog(parent, title, filters, chosen);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->open();
}

void askForFolder(QWidget& parent, const QString& title, const std::function<void(const QString&)>& chosen) {
    QFileDialog* dialog =
        makeDialog(parent, title, {}, [chosen](const QStringList& paths) { chosen(paths.first()); });
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

void askWhereToSave(QWidget& parent, const QString& title, const QString& name, const QStringList& filters,
                    const std::function<void(const QString&)>& chosen) {
    QFileDialog* dialog =
        makeDialog(parent, title, filters, [chosen](const QStringList& paths) { chosen(paths.first()); });
    const auto useSuffixOf = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", 1, 1).section(' ', 0, 0).remove(')'));
    };
    useSuffixOf(filters.value(0));
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useSuffixOf);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(name);
    dialog->open();
}

} // namespace fftscope
