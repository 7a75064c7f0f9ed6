#pragma once

#include <QStringList>
#include <functional>

class QWidget;

// File dialogs that return at once, and call back if the user chooses. They remember their folder.

namespace fftscope {

void askForFiles(QWidget& parent, const QString& title, const QStringList& filters,
                 const std::function<void(const QStringList& paths)>& chosen);
void askForFolder(QWidget& parent, const QString& title,
                  const std::function<void(const QString& path)>& chosen);
/// A name typed without an extension gets that of the selected filter, such as "Table (*.csv)".
void askWhereToSave(QWidget& parent, const QString& title, const QString& name, const QStringList& filters,
                    const std::function<void(const QString& path)>& chosen);

} // namespace fftscope
