Description: The queue and the topic of the billing team

Parameters:
  Stage:
    Type: String
    AllowedValues:
      - dev
      - prod
    Default: prod

Conditions:
  ListExtensionsPinNever: !Equals [!Ref AWS::StackName, ""]
  ListExtensionsPinBroken: !Not [!Equals [!Ref Stage, prod]]

Resources:
  DeadLettersInvoices:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      Tags:
        - Key: Backup
          Value: daily
        - Key: Company
          Value: example
        - Key: Stage
          Value: !Ref Stage
        - Key: Team
          Value: billing

  QueueInvoices:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      VisibilityTimeout: 900
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLettersInvoices.Arn
        maxReceiveCount: 3
      Tags:
        - Key: Backup
          Value: daily
        - Key: Company
          Value: example
        - Key: Stage
          Value: !Ref Stage
        - Key: Team
          Value: billing

  Receipts:
    Type: AWS::SNS::Topic
    Properties:
      Tags:
        - Key: Backup
          Value: daily
        - Key: Company
          Value: example
        - Key: Stage
          Value: !Ref Stage
        - Key: Team
          Value: billing

  ListExtensionsPinStageChangedSoExpandTheOriginalTemplateAgain:
    Type: AWS::CloudFormation::WaitConditionHandle
    Condition: ListExtensionsPinNever

  ListExtensionsPin:
    Type: AWS::CloudFormation::WaitCondition
    Condition: ListExtensionsPinBroken
    Metadata:
      cfn-lint:
        config:
          ignore_checks:
            - W1001
    Properties:
      Handle: !Ref ListExtensionsPinStageChangedSoExpandTheOriginalTemplateAgain
      Timeout: "1"

Outputs:
  InvoicesUrl:
    Value: !Ref QueueInvoices
