#pragma once

#include "ui/shell/workbench.h"

#include <QTimer>

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;

namespace fftscope {

class ElidedLabel;

/// The controls that put typed or generated data in the document, and give back what was open before.
class LabSource : public QWidget {
    Q_OBJECT

public:
    explicit LabSource(Workbench& workbench);

    /// Starts from the open file, or from typed values where there is none.
    void begin();
    /// Puts back the data that typed or generated values replaced.
    void restore();

signals:
    /// Why the controls describe no data. Empty once they do.
    void problem(const QString& message);

private:
    void choose(int index);
    void showControls();
    void make();
    void load(const Dataset& dataset);
    void followDocument();

    Workbench& workbench_;
    QComboBox* kinds_;
    QLineEdit* values_;
    QLabel* sizeName_;
    QLineEdit* size_;
    QLabel* parameterName_;
    QDoubleSpinBox* parameter_;
    ElidedLabel* openName_;
    /// What the lab's data replaced. Null while the document holds no data of the lab's.
    std::shared_ptr<const Analysis> replaced_;
    /// The lab's arrays that have gone to the document, and may still be there.
    std::vector<std::weak_ptr<void>> made_;
    QTimer pause_;
    Job making_;
};

} // namespace fftscope
